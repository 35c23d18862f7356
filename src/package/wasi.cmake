# A CMake toolchain file: builds the engine as WebAssembly, with Debian's clang, lld, wasi-libc and
# libclang-rt-dev-wasm32. The module uses vectors, and has one thread.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
# The target has a new name, and later clangs warn of the old. Debian 12 and 13 have their
# libraries only under the old.
execute_process(COMMAND clang --target=wasm32-wasip1 -mexec-model=reactor -x c /dev/null
                        -o ${CMAKE_BINARY_DIR}/trial.wasm
                RESULT_VARIABLE lacks_new_name OUTPUT_QUIET ERROR_QUIET)
if(lacks_new_name)
  set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
else()
  set(CMAKE_C_COMPILER_TARGET wasm32-wasip1)
endif()
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
# The search needs more than the default 64 KiB of stack. Placed first in memory, a stack that
# overflows traps, and does not write over the data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first -Wl,-z,stack-size=8388608")
# Only for xxhash.h, which is the same on every system.
set(CMAKE_INCLUDE_PATH /usr/include)
set(HITBLOW_ENGINE_ONLY ON CACHE BOOL "")
