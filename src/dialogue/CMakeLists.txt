# Line editing for `hitblow assist`.
option(HITBLOW_LIBEDIT "Use libedit where it is installed" ON)
find_library(EDIT_LIBRARY edit)
find_path(EDIT_INCLUDE_DIR editline/readline.h)
if(HITBLOW_LIBEDIT AND EDIT_LIBRARY AND EDIT_INCLUDE_DIR)
  target_compile_definitions(hitblow PRIVATE HITBLOW_LIBEDIT)
  target_include_directories(hitblow SYSTEM PRIVATE ${EDIT_INCLUDE_DIR})
  target_link_libraries(hitblow PRIVATE ${EDIT_LIBRARY})
endif()
