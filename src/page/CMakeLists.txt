# Gives hitblow the page's module, from a second build of this project for WebAssembly.
option(HITBLOW_PAGE "Build the engine for browsers, which needs clang and wasi-libc" OFF)

set(module "")
if(HITBLOW_PAGE)
  include(ExternalProject)
  set(module ${CMAKE_CURRENT_BINARY_DIR}/wasm/page_module.wasm)
  # This build's flags are for the host, so the WebAssembly build takes none of them but -Werror.
  string(REGEX MATCH "-Werror( |$)" strictness "${CMAKE_C_FLAGS}")
  set(build_command ${CMAKE_COMMAND} --build <BINARY_DIR>)
  if(CMAKE_GENERATOR MATCHES Makefiles)
    set(build_command "$(MAKE)") # or make would not share its jobs
  endif()
  ExternalProject_Add(
    wasm
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/wasm
    CONFIGURE_COMMAND ${CMAKE_COMMAND} -E env "CFLAGS=${strictness}" LDFLAGS=
                      ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR} <SOURCE_DIR> --log-level=WARNING
                      -DCMAKE_TOOLCHAIN_FILE=<SOURCE_DIR>/src/package/wasi.cmake
                      -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
                      -DHITBLOW_BOOK=${PROJECT_BINARY_DIR}/src/solver/book_pages.c
    BUILD_COMMAND ${build_command}
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS ${module}
    INSTALL_COMMAND "")
  add_dependencies(wasm hitblow_book)
endif()

add_custom_command(
  OUTPUT module.c
  COMMAND ${CMAKE_COMMAND} -DNAME=PAGE_MODULE -DMODULE=${module} -DOUTPUT=module.c -P ${embed}
  DEPENDS ${embed} ${module}
  VERBATIM)
add_library(hitblow_module OBJECT ${CMAKE_CURRENT_BINARY_DIR}/module.c)
if(HITBLOW_PAGE)
  add_dependencies(hitblow_module wasm)
endif()
target_link_libraries(hitblow PRIVATE hitblow_module)
