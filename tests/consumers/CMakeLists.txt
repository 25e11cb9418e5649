# A user's project. METHOD selects how it gets beset from BESET_LOCATION. The target compiled_consumer, which is
# not built by default, uses beset::compiled.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

# The methods differ only in how they find the headers, so one of them instantiates the engine.
if(METHOD STREQUAL "find_package")
    add_executable(consumer main.cpp second.cpp)
else()
    add_executable(consumer minimal.cpp)
endif()

if(METHOD STREQUAL "find_package")
    find_package(beset 0.1 REQUIRED COMPONENTS compiled text PATHS ${BESET_LOCATION} NO_DEFAULT_PATH)
    target_link_libraries(consumer PRIVATE beset::text)
    target_compile_definitions(consumer PRIVATE WITH_TEXT)
elseif(METHOD STREQUAL "add_subdirectory")
    add_subdirectory(${BESET_LOCATION} beset)
elseif(METHOD STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(beset GIT_REPOSITORY ${BESET_LOCATION} GIT_TAG main)
    FetchContent_MakeAvailable(beset)
endif()
target_link_libraries(consumer PRIVATE beset::beset)

add_executable(compiled_consumer EXCLUDE_FROM_ALL compiled.cpp)
target_link_libraries(compiled_consumer PRIVATE beset::compiled)

get_target_property(beset_links beset::beset INTERFACE_LINK_LIBRARIES)
if(NOT beset_links MATCHES "Threads::Threads")
    message(FATAL_ERROR "beset::beset links '${beset_links}', without Threads::Threads")
endif()

foreach(target Catch2::Catch2 nlohmann_json::nlohmann_json beset_command)
    if(TARGET ${target})
        message(FATAL_ERROR "beset defined ${target}, which the consumer did not request")
    endif()
endforeach()

get_target_property(compiled_sources beset::compiled SOURCES)
if(NOT compiled_sources MATCHES "/engine/d20\\.cpp")
    message(FATAL_ERROR "beset::compiled has the sources '${compiled_sources}', without engine/d20.cpp")
endif()
