# A program of your own: gentity with one more class.
cmake_minimum_required(VERSION 3.25)
project(my_game LANGUAGES CXX)

find_package(gentity REQUIRED COMPONENTS cli)

add_executable(my_game main.cpp)
target_link_libraries(my_game PRIVATE gentity::cli)
