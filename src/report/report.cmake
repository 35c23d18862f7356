# Embeds the report's page in hitblow_core. Without Chart.js only `hitblow report` is lost.
find_file(HITBLOW_CHART_JS NAMES chart.umd.js chart.min.js
          PATHS /usr/share/javascript/chart.js NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          DOC "Chart.js 3 or later as one plain script, for hitblow report; OFF to do without")

set(chart_js "")
if(HITBLOW_CHART_JS AND EXISTS "${HITBLOW_CHART_JS}")
  # The banner is also the licence notice that every report carries.
  file(STRINGS "${HITBLOW_CHART_JS}" chart_banner REGEX "^ \\* Chart\\.js v([3-9]|[1-9][0-9])\\.")
  if(chart_banner)
    set(chart_js "${HITBLOW_CHART_JS}")
  endif()
endif()
if(chart_js)
  message(STATUS "Found Chart.js: ${chart_js}")
else()
  message(STATUS "No Chart.js 3 or later (HITBLOW_CHART_JS is ${HITBLOW_CHART_JS}), so "
                 "`hitblow report` will not work: install libjs-chart.js, or name a copy with "
                 "-DHITBLOW_CHART_JS=FILE")
endif()

set(page ${CMAKE_CURRENT_LIST_DIR}/page)
set(scripts analysis.js view.js tables.js charts.js headline.js replies.js strategies.js losses.js
            openings.js heuristics.js first_guesses.js table_reader.js table_referee.js
            annotations.js trace.js policy.js main.js)
list(TRANSFORM scripts PREPEND ${page}/)
set(html "")
if(chart_js)
  set(html ${page}/page.html)
endif()
embed_page(REPORT_PAGE "${html}" "${board_styles};${page}/page.css" "${board_scripts};${scripts}"
           "${chart_js}")
