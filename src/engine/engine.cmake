# The engine alone, on one thread.
add_library(hitblow_engine OBJECT ${engine_sources})
target_include_directories(hitblow_engine PUBLIC .)
target_link_libraries(hitblow_engine PUBLIC m)

# A copy, since the folder that has it also has the headers of this machine's libc.
configure_file(${XXHASH_INCLUDE_DIR}/xxhash.h include/xxhash.h COPYONLY)
target_include_directories(hitblow_engine SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)

if(HITBLOW_BOOK)
  include(page/module/module.cmake)
endif()
