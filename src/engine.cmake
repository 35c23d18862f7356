# The engine alone: the layers up to the analyser, on one thread. It leaves out the few files there
# that only the layers above call, for files, terminals and what people type.
set(engine_sources ${lower_sources})
list(FILTER engine_sources EXCLUDE REGEX "/base/(changeover|output|path|text|unicode)\\.c$")
list(FILTER engine_sources EXCLUDE REGEX "/game/([a-z]+_read|written_date)\\.c$")
add_library(hitblow_engine OBJECT ${engine_sources})
target_include_directories(hitblow_engine PUBLIC .)
target_link_libraries(hitblow_engine PUBLIC m)

# A copy, since the folder that has it also has the headers of this machine's libc.
configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h include/xxhash.h COPYONLY)
target_include_directories(hitblow_engine SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)

if(HITBLOW_BOOK)
  include(page/module/module.cmake)
endif()
