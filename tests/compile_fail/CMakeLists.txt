# Each file must fail to compile, with a message that matches the regular expression on its `// expect:` line.
if(MSVC)
    return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME compile_fail/${name}
             COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                     -DSOURCE=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake)
endforeach()
