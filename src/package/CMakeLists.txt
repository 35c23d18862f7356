# What `cmake --install` and `cpack` deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS hitblow hitblow-check hitblow-solver)
install(TARGETS hitblow_library EXPORT hitblow INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hitblow)
install(EXPORT hitblow NAMESPACE hitblow:: FILE hitblow-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(hitblow-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hitblow-config-version.cmake DESTINATION ${package_dir})

# A relative path stays right under `cmake --install --prefix` and in the .deb.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(hitblow.pc.in hitblow.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hitblow.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_command(
  OUTPUT hitblow.1
  COMMAND ${CMAKE_COMMAND} "-DHITBLOW=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:hitblow>"
          -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake
  DEPENDS hitblow hitblow.1.in man_page.cmake
  VERBATIM)
add_custom_target(man_page ALL DEPENDS hitblow.1)
configure_file(hitblow-check.1.in hitblow-check.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hitblow.1 ${CMAKE_CURRENT_BINARY_DIR}/hitblow-check.1
              hitblow-solver.1
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME hitblow
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Laid out as in the source, so that the manual's links hold.
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/results
        DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/src/check DESTINATION ${CMAKE_INSTALL_DOCDIR}/src)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hitblow authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds proven best strategies for Hit and Blow, Bulls and Cows and Mastermind,
and writes them as CSV. Includes a proof checker, a solver, a judge, and a C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
