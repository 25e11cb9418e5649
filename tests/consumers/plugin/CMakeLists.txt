# A user's shared library, for which beset fetches fmt. BESET_LOCATION is beset's source directory.
cmake_minimum_required(VERSION 3.21)
project(plugin LANGUAGES CXX)

set(BUILD_SHARED_LIBS ON)
set(BESET_TEXT ON)
add_subdirectory(${BESET_LOCATION} beset)

get_target_property(fmt_type fmt::fmt TYPE)
if(NOT fmt_type STREQUAL "STATIC_LIBRARY")
    message(FATAL_ERROR "the fetched fmt is a ${fmt_type}, which the installed plugin would not find")
endif()

add_library(plugin plugin.cpp)
target_link_libraries(plugin PRIVATE beset::text)
install(TARGETS plugin)
