# Embeds the page about a sweep. It comes after report.cmake, which finds Chart.js.
set(sweep ${CMAKE_CURRENT_LIST_DIR})
set(html "")
if(chart_js)
  set(html ${sweep}/sweep.html)
endif()
embed_page(SWEEP_PAGE "${html}" "${web}/notation/base.css;${sweep}/sweep.css"
           "${web}/notation/elements.js;${sweep}/../page/charts.js;${sweep}/sweep.js" "${chart_js}")
