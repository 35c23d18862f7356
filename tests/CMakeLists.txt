find_package(cmocka REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# It is preloaded ahead of any sanitizer's runtime, so it must not need one.
add_library(test_clock MODULE clock/clock.c)
target_compile_options(test_clock PRIVATE -fno-sanitize=all)
target_link_options(test_clock PRIVATE -fno-sanitize=all)
target_link_libraries(test_clock PRIVATE ${CMAKE_DL_LIBS})

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
file(GLOB unit_support CONFIGURE_DEPENDS unit/support/*.c)
add_library(unit_support STATIC ${unit_support})
target_link_libraries(unit_support PUBLIC hitblow_core ${CMOCKA_LIBRARIES} ${CMAKE_DL_LIBS})
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} $<TARGET_OBJECTS:test_clock>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE unit_support)
  add_test(NAME unit/${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
target_link_libraries(test_library PRIVATE hitblow_library)
target_link_libraries(test_library_files PRIVATE hitblow_library)
target_link_libraries(test_library_positions PRIVATE hitblow_library)

# Their tests compile these again, as a user would. Here they get the warnings and clang-tidy.
file(GLOB hosts CONFIGURE_DEPENDS cli/*.c)
add_library(test_hosts OBJECT ${hosts})
target_include_directories(test_hosts PRIVATE ${PROJECT_SOURCE_DIR}/src)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
if(NOT HITBLOW_PAGE)
  list(FILTER cli_tests EXCLUDE REGEX "/test_page\\.py$")
endif()
foreach(source ${cli_tests})
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME cli/${name} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
endforeach()

# Tests run side by side, so a thread that waits must not spin on a core. The timeout is for a bug
# that keeps a search from ever ending.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 400
                     ENVIRONMENT "HITBLOW_BUILD=${PROJECT_BINARY_DIR};OMP_WAIT_POLICY=passive")

# The longest start first, so that none is left to run alone at the end.
set_tests_properties(cli/test_report_page cli/test_judge unit/test_analyser unit/test_search
                     PROPERTIES COST 100)

add_subdirectory(fuzz)
