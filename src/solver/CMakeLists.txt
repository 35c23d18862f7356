set(HITBLOW_POLICY "" CACHE FILEPATH
    "The policy to compile into hitblow-solver (default: results/birthday/policy.csv)")
set(policy ${PROJECT_SOURCE_DIR}/results/birthday/policy.csv)
if(HITBLOW_POLICY)
  get_filename_component(policy "${HITBLOW_POLICY}" ABSOLUTE BASE_DIR ${PROJECT_SOURCE_DIR})
endif()
if(NOT EXISTS "${policy}")
  message(FATAL_ERROR "HITBLOW_POLICY: there is no file ${policy}")
endif()

# In a cross build, CMake runs the generator under CMAKE_CROSSCOMPILING_EMULATOR.
add_executable(generate_table generate_table.c)
target_link_libraries(generate_table PRIVATE hitblow_core)
set_target_properties(generate_table PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Changes with the path, so that choosing an older file also renews the table.
file(GENERATE OUTPUT policy_path.txt CONTENT "${policy}\n")
add_custom_command(OUTPUT table.c
                   COMMAND generate_table "${policy}" table.c
                   DEPENDS generate_table "${policy}" ${CMAKE_CURRENT_BINARY_DIR}/policy_path.txt
                   COMMENT "Generating the solver's table from ${policy}"
                   VERBATIM)

# Sources by name and not the library, so that the solver stays small.
set(solver_sources
    engine/system/array.c engine/system/error.c engine/game/alphabet.c engine/game/code.c
    engine/game/date.c engine/game/reply_parse.c engine/game/rules.c engine/game/written/date_read.c
    engine/game/written/spelling.c files/text/alphabet_read.c files/text/code_read.c
    files/text/line.c files/text/text.c files/text/unicode.c files/text/written_date.c
    contest/protocol.c contest/player.c dialogue/dead_end.c dialogue/dialogue.c dialogue/screen.c
    dialogue/secrets_left.c dialogue/table_guide.c dialogue/wording.c)
list(TRANSFORM solver_sources PREPEND ../)
file(GLOB referee_sources CONFIGURE_DEPENDS ../engine/advice/referee/*.c)
list(APPEND solver_sources ${referee_sources})
add_executable(hitblow-solver main.c ${CMAKE_CURRENT_BINARY_DIR}/table.c ${solver_sources})
target_include_directories(hitblow-solver PRIVATE ..)
target_include_directories(hitblow-solver SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(hitblow-solver PRIVATE ${UTF8PROC_LIBRARY})
target_compile_definitions(hitblow-solver PRIVATE HITBLOW_VERSION="${PROJECT_VERSION}"
                           HITBLOW_OTHER_POLICY=$<BOOL:${HITBLOW_POLICY}>)
# For the tests, which link these with other tables.
file(GENERATE OUTPUT solver_objects.txt CONTENT "$<TARGET_OBJECTS:hitblow-solver>")

# The policies that `assist` and `play` know by heart, each after the table that may call it proven.
set(book_policies)
file(GLOB book_folders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/results/*)
foreach(folder ${book_folders})
  foreach(table strategies policy policy_average)
    if(EXISTS ${folder}/${table}.csv)
      list(APPEND book_policies ${folder}/${table}.csv)
    endif()
  endforeach()
endforeach()
add_executable(generate_book generate_book.c)
target_link_libraries(generate_book PRIVATE hitblow_core)
set_target_properties(generate_book PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT book_pages.c
                   COMMAND generate_book book_pages.c ${book_policies}
                   DEPENDS generate_book ${book_policies}
                   COMMENT "Generating the book of policies"
                   VERBATIM)
add_library(hitblow_book OBJECT ${CMAKE_CURRENT_BINARY_DIR}/book_pages.c)
target_link_libraries(hitblow_book PRIVATE hitblow_core)
target_link_libraries(hitblow PRIVATE hitblow_book)
