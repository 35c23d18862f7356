# Each fuzz_NAME.c is a libFuzzer target, and corpus/NAME holds its seeds and past findings.
# An ordinary build replays that corpus as a test, with any compiler. scripts/fuzz looks for more.
option(HITBLOW_FUZZ "Build the fuzz targets with libFuzzer and sanitizers (needs clang)" OFF)

if(HITBLOW_FUZZ)
  target_compile_options(hitblow_core PUBLIC -g -fsanitize=fuzzer-no-link,address,undefined
                         -fno-sanitize-recover=all)
  target_link_options(hitblow_core PUBLIC -fsanitize=address,undefined)
  # The kernels read no input, and take minutes to compile when instrumented.
  file(GLOB kernels ${PROJECT_SOURCE_DIR}/src/engine/position/kernels/*.c)
  set_source_files_properties(${kernels} TARGET_DIRECTORY hitblow_core
                              PROPERTIES COMPILE_FLAGS -fno-sanitize=all)
endif()

file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${fuzz_targets})
  get_filename_component(target ${source} NAME_WE)
  string(REGEX REPLACE "^fuzz_" "" name ${target})
  add_executable(${target} ${source} support.c ../unit/support/scratch.c
                 ../unit/support/heuristics.c)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE hitblow_core)
  if(HITBLOW_FUZZ)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${target} PRIVATE replay.c)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
  if(NOT corpus)
    message(FATAL_ERROR "${target} needs at least one input in tests/fuzz/corpus/${name}")
  endif()
  add_test(NAME fuzz/${name} COMMAND ${target} ${corpus})
endforeach()
target_sources(fuzz_certificate PRIVATE
               ../unit/support/checker.c ../unit/support/beliefs.c ../unit/support/brute.c)
