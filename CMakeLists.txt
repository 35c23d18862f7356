cmake_minimum_required(VERSION 3.18)
project(hitblow VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Exact strategy analyser for Hit and Blow")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(NOT DEFINED BUILD_TESTING)
  find_package(cmocka QUIET)
  find_package(Python3 QUIET COMPONENTS Interpreter)
  if(cmocka_FOUND AND Python3_FOUND)
    set(can_test ON)
  else()
    message(STATUS "The tests need cmocka and Python 3: install them and set -DBUILD_TESTING=ON")
  endif()
endif()
option(BUILD_TESTING "Build the tests" ${can_test})

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes)

add_subdirectory(src)
add_subdirectory(src/package)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
