# Each source is one target. Those that need the interpreter link the command's library, which has it compiled.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE $<IF:$<STREQUAL:${name},notation>,beset_program,beset_command_lib>)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
