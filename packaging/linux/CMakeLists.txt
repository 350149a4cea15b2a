# Links the layers of a release build into a program that needs no library of the system.
cmake_minimum_required(VERSION 3.25)
project(gentity_linux LANGUAGES CXX)
set(GENTITY_LAYERS "" CACHE PATH "The folder with the release build's libgentity_*.a")
set(CMAKE_C_FLAGS "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS "-O2 -DNDEBUG")
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

find_package(Threads REQUIRED)
add_subdirectory(../libraries libraries EXCLUDE_FROM_ALL SYSTEM)

# The layers were compiled against Debian 12's headers, which are those of the pinned versions. But Debian's cpp-httplib
# has OpenSSL in its types, so its one user is compiled again, and the linker takes that in place of the layer's.
add_executable(gentity ${root}/src/cli/main.cpp ${root}/src/tools/inspector/http_server.cpp)
target_compile_features(gentity PRIVATE cxx_std_20)
target_include_directories(gentity PRIVATE ${root}/include ${root}/src)

file(GLOB layers CONFIGURE_DEPENDS ${GENTITY_LAYERS}/libgentity_*.a)
if(NOT layers)
  message(FATAL_ERROR "GENTITY_LAYERS names no folder with built layers")
endif()
list(JOIN layers "," layers)
# Debian has static builds of the libraries that are named without a target.
target_link_libraries(gentity PRIVATE "$<LINK_GROUP:RESCAN,${layers}>" fmt::fmt PkgConfig::LIBZIP PkgConfig::HTTPLIB
  ZLIB::ZLIB -llua5.4-c++ -lpugixml -lsqlite3 -ltomcrypt -lxxhash -lzstd Threads::Threads)
target_link_options(gentity PRIVATE -static-pie -s)
set_target_properties(gentity fmt zip zlib PROPERTIES POSITION_INDEPENDENT_CODE ON)
