# hitblow._core, with the library inside it. `pip install` builds it, through cmake_build.py.
if(NOT EXISTS ${HITBLOW_PYTHON_INCLUDE}/Python.h)
  message(FATAL_ERROR "There is no Python.h in ${HITBLOW_PYTHON_INCLUDE}")
endif()
file(GLOB python_sources CONFIGURE_DEPENDS core/*.c)
add_library(hitblow_python MODULE ${python_sources} ${library_sources})
set_target_properties(hitblow_python PROPERTIES OUTPUT_NAME _core PREFIX ""
                      C_VISIBILITY_PRESET hidden)
target_include_directories(hitblow_python SYSTEM PRIVATE ${HITBLOW_PYTHON_INCLUDE})
target_link_libraries(hitblow_python PRIVATE hitblow_core)
