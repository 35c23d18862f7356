add_executable(prove_birthday prove_birthday.c)
set_target_properties(prove_birthday PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(prove_birthday PRIVATE
                      $<IF:$<BOOL:${HITBLOW_ENGINE_ONLY}>,hitblow_engine,hitblow_core>)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  # With all of the engine exported, the module's imports are all that it could ask of a system.
  set_target_properties(hitblow_engine PROPERTIES C_VISIBILITY_PRESET default)
  target_link_options(prove_birthday PRIVATE LINKER:--export-dynamic)
  find_program(NODE node REQUIRED)
  add_test(NAME engine/prove_birthday
           COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/run_module.js
                   $<TARGET_FILE:prove_birthday> simd128)
else()
  add_test(NAME engine/prove_birthday COMMAND prove_birthday)
endif()
set_tests_properties(engine/prove_birthday PROPERTIES TIMEOUT 400
                     ENVIRONMENT OMP_WAIT_POLICY=passive)
