# A project of your own whose mods keep values in a file. It needs an installed gentity, and SQLite.
cmake_minimum_required(VERSION 3.25)
project(counter LANGUAGES CXX)

find_package(gentity REQUIRED COMPONENTS storage)

add_executable(counter main.cpp)
target_link_libraries(counter PRIVATE gentity::storage)
