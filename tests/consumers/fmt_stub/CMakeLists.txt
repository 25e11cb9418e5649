# Replaces the download of fmt. As fmt 11 does, it builds a library and by default installs it.
cmake_minimum_required(VERSION 3.21)
project(fmt_stub LANGUAGES CXX)

option(FMT_INSTALL "Add install rules" ON)
add_library(fmt fmt_stub.cpp)
add_library(fmt::fmt ALIAS fmt)
if(FMT_INSTALL)
    install(TARGETS fmt)
endif()
