# An example that is a Catch2 test is built with the tests. The suite also includes the other examples, so with
# BESET_TESTS their executables are built only on request.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
list(FILTER examples EXCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS examples)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE beset_program)
    # The demo is built alone, for which the headers are faster than the whole library.
    if(NOT name STREQUAL "demo")
        target_link_libraries(example_${name} PRIVATE beset::compiled)
    endif()
    if(BESET_TESTS)
        set_target_properties(example_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endforeach()

# The tactics game is one translation unit, with an engine of its own for its world.
find_package(EnTT CONFIG QUIET)
if(EnTT_FOUND)
    add_executable(example_tactics tactics/main.cpp)
    target_link_libraries(example_tactics PRIVATE beset_program EnTT::EnTT)
    if(BESET_TESTS)
        set_target_properties(example_tactics PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
else()
    message(STATUS "EnTT was not found, so examples/tactics is not built; `./run tactics` installs it")
endif()
