# Every installed file finds the others by a relative path, so the prefix can be moved.
include(CMakePackageConfigHelpers)

set(beset_config_dir ${CMAKE_INSTALL_DATADIR}/cmake/beset)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/beset TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/NOTICE.md TYPE DOC OPTIONAL)
install(TARGETS beset EXPORT beset)
install(EXPORT beset FILE beset-targets.cmake NAMESPACE beset:: DESTINATION ${beset_config_dir})

write_basic_package_version_file(${PROJECT_BINARY_DIR}/beset-config-version.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/beset-config.cmake ${CMAKE_CURRENT_LIST_DIR}/beset-compiled.cmake
              ${PROJECT_BINARY_DIR}/beset-config-version.cmake DESTINATION ${beset_config_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/src DESTINATION ${beset_config_dir})

file(RELATIVE_PATH beset_pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
# With Emscripten the flag changes the ABI of the whole program, so it is the consumer's choice.
set(beset_pc_thread_flags "")
if(CMAKE_USE_PTHREADS_INIT AND NOT EMSCRIPTEN)
    set(beset_pc_thread_flags -pthread)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/beset.pc.in ${PROJECT_BINARY_DIR}/beset.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/beset.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(TARGET beset_command)
    install(TARGETS beset_command)
    install(FILES ${PROJECT_SOURCE_DIR}/THIRD_PARTY_NOTICES.md TYPE DOC)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_PACKAGE_FILE_NAME beset-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    include(CPack)
endif()
