# Embeds the live page in hitblow_core, and names the part of it that the report shares.
set(embed ${CMAKE_CURRENT_LIST_DIR}/embed.cmake)
set(web ${CMAKE_CURRENT_LIST_DIR}/web)

function(embed_page name html styles scripts chart_js)
  string(TOLOWER ${name}.c file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${file})
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DHTML=${html} "-DSTYLES=${styles}"
            "-DSCRIPTS=${scripts}" -DCHART_JS=${chart_js} -DOUTPUT=${source} -P ${embed}
    DEPENDS ${embed} ${html} ${styles} ${scripts} ${chart_js}
    VERBATIM)
  target_sources(hitblow_core PRIVATE ${source})
endfunction()

function(embed_text name path)
  string(TOLOWER ${name}.c file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${file})
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DTEXT=${path} -DOUTPUT=${source} -P ${embed}
    DEPENDS ${embed} ${path}
    VERBATIM)
  target_sources(hitblow_core PRIVATE ${source})
endfunction()

embed_text(APP_MANIFEST ${web}/hosted/manifest.json)
embed_text(APP_WORKER ${web}/hosted/offline.js)
embed_text(APP_ICON ${web}/hosted/icon.svg)

# These scripts only define things, and so may come in any order.
file(GLOB board_scripts CONFIGURE_DEPENDS ${web}/notation/*.js ${web}/board/*.js)
file(GLOB app_scripts CONFIGURE_DEPENDS ${web}/app/*.js)
set(board_styles ${web}/notation/base.css ${web}/board/board.css)
embed_page(LIVE_PAGE ${web}/app/app.html "${board_styles};${web}/app/app.css"
           "${board_scripts};${app_scripts}" "")
target_sources(hitblow_core PRIVATE page/game_json.c page/page.c page/wire.c)
