# The page's WebAssembly module. HITBLOW_BOOK is the book's source, which a native build generates.
file(GLOB module_sources CONFIGURE_DEPENDS page/module/*.c)
add_executable(page_module ${module_sources} page/wire.c library/options.c library/option_read.c
               library/result.c ${HITBLOW_BOOK})
target_link_libraries(page_module PRIVATE hitblow_engine)
target_link_options(page_module PRIVATE -mexec-model=reactor LINKER:--export-dynamic
                    LINKER:--export=malloc LINKER:--export=free LINKER:--strip-all)
