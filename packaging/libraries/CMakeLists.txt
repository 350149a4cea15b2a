# The libraries of the downloads, built from what tools/fetch-sources has unpacked, and with no more than gentity uses.
# The targets have the names that cmake/system_libraries.cmake gives them.
enable_language(C)
cmake_path(SET sources NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../build/sources)
if(NOT EXISTS ${sources}/unpacked.txt)
  message(FATAL_ERROR "Run tools/fetch-sources first")
endif()
set(generated ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-w)

# A static library of the files that match the patterns, which are relative to the folder of its headers.
function(bundled_library alias name headers)
  list(TRANSFORM ARGN PREPEND ${sources}/${headers}/)
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
  target_include_directories(${name} SYSTEM PUBLIC ${sources}/${headers})
  add_library(${alias} ALIAS ${name})
endfunction()

function(bundled_headers alias name package)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${sources}/${package}/usr/include)
  if(NOT alias STREQUAL name)
    add_library(${alias} ALIAS ${name})
  endif()
endfunction()

bundled_headers(asio::asio asio libasio-dev)
bundled_headers(CLI11::CLI11 cli11 libcli11-dev)
bundled_headers(nlohmann_json::nlohmann_json json nlohmann-json3-dev)
bundled_headers(utf8cpp utf8cpp libutfcpp-dev)

bundled_library(fmt::fmt fmt fmtlib/include ../src/format.cc)
bundled_library(pugixml::pugixml pugixml pugixml/src pugixml.cpp)
bundled_library(PkgConfig::XXHASH xxhash xxhash xxhash.c)
bundled_library(ZLIB::ZLIB zlib zlib *.c)
target_compile_definitions(zlib PRIVATE HAVE_UNISTD_H)
target_compile_options(xxhash PRIVATE -O2)
target_compile_options(zlib PRIVATE -O2)

bundled_library(PkgConfig::ZSTD zstd libzstd/lib common/*.c compress/*.c decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0 DYNAMIC_BMI2=0)
# Inlined, the searches of the high levels, which gentity does not use, take most of the library's time to build.
set_source_files_properties(${sources}/libzstd/lib/compress/zstd_lazy.c ${sources}/libzstd/lib/compress/zstd_opt.c
  PROPERTIES COMPILE_DEFINITIONS ZSTD_NO_INLINE)

bundled_library(PkgConfig::TOMCRYPT tomcrypt libtomcrypt/src/headers ../hashes/md4.c ../hashes/blake2s.c
  ../mac/blake2/blake2smac.c ../mac/blake2/blake2smac_memory.c ../misc/mem_neq.c ../misc/zeromem.c
  ../misc/crypt/crypt_argchk.c)
target_compile_definitions(tomcrypt PRIVATE LTC_SOURCE LTC_NO_TEST)

# As C++, so that an error unwinds destructors, and with 5.3's functions, as Debian's has them.
bundled_library(PkgConfig::LUA lua lua5.4/src l*.c)
get_target_property(lua_files lua SOURCES)
list(FILTER lua_files EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib|lcorolib)\\.c$")
set_target_properties(lua PROPERTIES SOURCES "${lua_files}")
set_source_files_properties(${lua_files} PROPERTIES LANGUAGE CXX)
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3 "LUA_USER_H=\"${CMAKE_CURRENT_SOURCE_DIR}/lua_numbers.h\"")
target_compile_options(lua PRIVATE -O2 -ffp-contract=off -fno-math-errno)

# Only http_server.cpp includes it, so it needs no library. It gets neither TLS nor compression.
add_library(httplib INTERFACE)
target_include_directories(httplib SYSTEM INTERFACE ${sources}/cpp-httplib)
add_library(PkgConfig::HTTPLIB ALIAS httplib)

# SQLite's own makefile joins its sources into one, with Tcl and tools that it builds for this machine.
file(MAKE_DIRECTORY ${generated}/sqlite)
add_custom_command(OUTPUT sqlite/sqlite3.c sqlite/sqlite3.h
  COMMAND make -s -f ${sources}/sqlite3/Makefile.linux-gcc TOP=${sources}/sqlite3 BCC=gcc\ -w sqlite3.c > make.log
  WORKING_DIRECTORY ${generated}/sqlite
  DEPENDS ${sources}/unpacked.txt
  VERBATIM)
add_library(sqlite STATIC ${generated}/sqlite/sqlite3.c)
target_include_directories(sqlite SYSTEM PUBLIC ${generated}/sqlite)
target_compile_definitions(sqlite PRIVATE SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_JSON SQLITE_OMIT_DEPRECATED)
add_library(PkgConfig::SQLITE ALIAS sqlite)

# The games read only stored and deflated members.
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
foreach(option ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO ENABLE_BZIP2
    ENABLE_LZMA BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC BUILD_SHARED_LIBS LIBZIP_DO_INSTALL)
  set(${option} OFF)
endforeach()
set(ZLIB_INCLUDE_DIR ${sources}/zlib)
set(ZLIB_LIBRARY zlib)
# libzip exports its target, so what that links must be exported too.
export(TARGETS zlib FILE zlib.cmake)
# It warns of each part that is left out.
set(CMAKE_MESSAGE_LOG_LEVEL ERROR)
add_subdirectory(${sources}/libzip libzip EXCLUDE_FROM_ALL SYSTEM)
add_library(PkgConfig::LIBZIP ALIAS zip)
