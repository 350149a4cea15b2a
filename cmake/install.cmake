# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gentity)
set(data_dir ${CMAKE_INSTALL_DATADIR}/gentity)

# Only gentity::gentity, gentity::storage and gentity::cli are for users; the other layers are there to be linked through those.
function(gentity_export set)
  foreach(name IN LISTS ARGN)
    if(TARGET gentity_${name})
      set_target_properties(gentity_${name} PROPERTIES EXPORT_NAME detail_${name})
      install(TARGETS gentity_${name} EXPORT ${set} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/gentity
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    endif()
  endforeach()
  install(EXPORT ${set} NAMESPACE gentity:: DESTINATION ${package_dir})
endfunction()

gentity_export(library platform core content collision level arena et nav lua app)
set_target_properties(gentity_app PROPERTIES EXPORT_NAME gentity)
install(DIRECTORY include/gentity TYPE INCLUDE)
configure_file(packaging/gentity-config.cmake.in gentity-config.cmake @ONLY)
write_basic_package_version_file(gentity-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/gentity-config.cmake ${PROJECT_BINARY_DIR}/gentity-config-version.cmake
  DESTINATION ${package_dir})
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(GENTITY_STORAGE)
  gentity_export(storage storage)
  set_target_properties(gentity_storage PROPERTIES EXPORT_NAME storage)
endif()

if(NOT GENTITY_TOOLS)
  return()
endif()

gentity_export(tools snapshot q3 oa net_et demo load check replay plan bots playtest test explore server protocols page inspector cli)
set_target_properties(gentity_cli PROPERTIES EXPORT_NAME cli)
install(TARGETS gentity)
install(DIRECTORY assets/ DESTINATION ${data_dir})
install(FILES packaging/server.cfg DESTINATION ${data_dir})

# The program describes itself, so these cannot fall behind its options.
set(manuals ${PROJECT_BINARY_DIR}/manuals)
file(MAKE_DIRECTORY ${manuals})
foreach(pair "man;gentity.1.gz" "bash;gentity" "zsh;_gentity" "fish;gentity.fish")
  list(POP_FRONT pair format name)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:gentity>\" manual ${format} --out \"${manuals}/${name}\"
    COMMAND_ERROR_IS_FATAL ANY)")
endforeach()
install(FILES ${manuals}/gentity.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manuals}/gentity DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${manuals}/_gentity DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${manuals}/gentity.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

# The prefix is known only when installing.
install(CODE "
  set(program \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/gentity\")
  set(example_config \"\${CMAKE_INSTALL_PREFIX}/${data_dir}/server.cfg\")
  configure_file(\"${PROJECT_SOURCE_DIR}/packaging/gentity.service.in\" \"${manuals}/gentity.service\" @ONLY)")
install(FILES ${manuals}/gentity.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gentity project")
set(CPACK_PACKAGE_DESCRIPTION "Runs, lints, tests and inspects the maps of OpenArena and Enemy Territory,
and hosts games for unmodified OpenArena and ET: Legacy clients, with no limit on entities.
This package has the program and the C++ library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "openarena-server, pkgconf, libfmt-dev, zlib1g-dev, libzip-dev, libxxhash-dev, liblua5.4-dev, libzstd-dev, libtomcrypt-dev, libcpp-httplib-dev, libpugixml-dev, libsqlite3-dev")
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
