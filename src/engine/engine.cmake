# The engine alone, on one thread.
add_library(hitblow_engine OBJECT ${engine_sources})
target_include_directories(hitblow_engine PUBLIC .)
target_link_libraries(hitblow_engine PUBLIC m)

# xxHash's own folder cannot be searched, since it also has the headers of this machine's libc.
# And from 0.8.2, xxHash includes arm_neon.h if it sees WebAssembly's vectors, which does not compile.
file(CONFIGURE OUTPUT include/xxhash.h @ONLY CONTENT [[
#pragma push_macro("__wasm_simd128__")
#undef __wasm_simd128__
#include "@XXHASH_INCLUDE_DIR@/xxhash.h"
#pragma pop_macro("__wasm_simd128__")
]])
target_include_directories(hitblow_engine SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)

if(HITBLOW_BOOK)
  include(page/module/module.cmake)
endif()
