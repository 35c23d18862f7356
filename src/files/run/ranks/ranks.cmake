option(HITBLOW_MPI "Let several processes share a search, through MPI" OFF)
if(HITBLOW_MPI)
  find_package(MPI 3 REQUIRED COMPONENTS C)
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/ranks.c PROPERTIES
                              COMPILE_DEFINITIONS HITBLOW_WITH_MPI)
  target_link_libraries(hitblow_core PRIVATE MPI::MPI_C)
endif()
