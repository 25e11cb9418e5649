# Build settings for this project's own programs. None of them propagates to a consumer.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    find_program(BESET_CCACHE ccache)
    if(BESET_CCACHE)
        set(CMAKE_CXX_COMPILER_LAUNCHER ${BESET_CCACHE})
    endif()
endif()

add_library(beset_program INTERFACE)
target_link_libraries(beset_program INTERFACE beset::json)
if(MSVC)
    target_compile_options(beset_program INTERFACE /W4 /utf-8 /bigobj $<$<BOOL:${BESET_WERROR}>:/WX>)
else()
    target_compile_options(beset_program INTERFACE -Wall -Wextra -Wconversion -Wshadow
                                                   $<$<BOOL:${BESET_WERROR}>:-Werror>)
endif()
