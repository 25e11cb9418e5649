# Defines beset::compiled from the sources under `source_directory`. An installed copy also compiles them in the
# consumer's project, so the library always has the consumer's compiler and flags. It is built only if it is linked.
function(_beset_add_compiled_library source_directory)
    file(GLOB_RECURSE sources "${source_directory}/*.cpp")
    add_library(beset_compiled STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(beset::compiled ALIAS beset_compiled)
    target_link_libraries(beset_compiled PUBLIC beset::beset)
    target_compile_definitions(beset_compiled PUBLIC BESET_COMPILED)
    # It may be linked into a shared library.
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
        set_target_properties(beset_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()
