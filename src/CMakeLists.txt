find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.c)
if(HITBLOW_ENGINE_ONLY)
  include(engine/engine.cmake)
  return()
endif()

find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)

file(GLOB_RECURSE upper_sources CONFIGURE_DEPENDS files/*.c contest/*.c dialogue/*.c report/*.c)
list(FILTER upper_sources EXCLUDE REGEX "/contest/interface/[^/]*$")
file(GLOB door_sources CONFIGURE_DEPENDS library/*.c library/batch/*.c)
add_library(hitblow_core STATIC ${engine_sources} ${upper_sources} ${door_sources})
set_target_properties(hitblow_core PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden)
target_include_directories(hitblow_core PUBLIC .)
target_include_directories(hitblow_core SYSTEM PUBLIC ${CSV_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR}
                           ${JANSSON_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
target_compile_definitions(hitblow_core PUBLIC HITBLOW_VERSION="${PROJECT_VERSION}")
target_link_libraries(hitblow_core PUBLIC OpenMP::OpenMP_C Threads::Threads ${CSV_LIBRARY}
                      ${JANSSON_LIBRARY} ${UTF8PROC_LIBRARY} m)
include(files/run/ranks/ranks.cmake)
include(page/page.cmake)
include(report/report.cmake)
include(report/sweep/sweep.cmake)

# What users link. The core's symbols are hidden, so it exports only what hitblow.h declares.
# Its structs may grow with any minor version, so the soname has that too.
file(GLOB library_sources CONFIGURE_DEPENDS library/interface/*.c contest/interface/*.c)
add_library(hitblow_library SHARED ${library_sources})
set_target_properties(hitblow_library PROPERTIES OUTPUT_NAME hitblow EXPORT_NAME hitblow
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                      PUBLIC_HEADER ${CMAKE_CURRENT_SOURCE_DIR}/hitblow.h)
target_link_libraries(hitblow_library PRIVATE hitblow_core)
# OpenMP's threads outlast a call by a moment, so dlclose must not unmap their code.
target_link_options(hitblow_library PRIVATE LINKER:-z,nodelete)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(hitblow ${cli_sources})
target_link_libraries(hitblow PRIVATE hitblow_core)
target_compile_definitions(hitblow PRIVATE $<$<BOOL:${HITBLOW_MPI}>:HITBLOW_MPI>)

# It links nothing of ours, so that it can be trusted alone.
add_executable(hitblow-check check/check.c)

add_subdirectory(dialogue)
add_subdirectory(solver)
add_subdirectory(page)
