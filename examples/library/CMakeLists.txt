# A project of your own that uses the library: an installed one, or with -DGENTITY_GIT_URL=... its source.
cmake_minimum_required(VERSION 3.25)
project(first LANGUAGES CXX)

if(GENTITY_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(gentity GIT_REPOSITORY ${GENTITY_GIT_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(gentity)
else()
  find_package(gentity REQUIRED)
endif()

add_executable(first ../first.cpp)
target_link_libraries(first PRIVATE gentity::gentity)
