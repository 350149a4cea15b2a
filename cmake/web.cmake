# Bundles web/ into gentity_inspector, as the source file that defines `page_files`.
option(GENTITY_WEB "Bundle the inspector's page, if Node.js and npm are there" ON)
find_program(GENTITY_NODE NAMES node nodejs)
find_program(GENTITY_NPM npm)

set(web ${PROJECT_SOURCE_DIR}/web)
if(GENTITY_WEB AND GENTITY_NODE AND GENTITY_NPM)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/*)
  add_custom_command(OUTPUT ${page}
    COMMAND ${CMAKE_COMMAND} -E env NPM=${GENTITY_NPM} ${PROJECT_SOURCE_DIR}/tools/install-npm-packages
    COMMAND ${GENTITY_NODE} ${web}/bundle.js ${page}
    DEPENDS ${page_sources} ${web}/bundle.js ${web}/tsconfig.json ${web}/package-lock.json
    COMMENT "Bundling the inspector's page"
    VERBATIM)
else()
  message(STATUS "The inspector gets no page: that needs Node.js, npm and GENTITY_WEB")
  set(page ${CMAKE_CURRENT_BINARY_DIR}/no_page.cpp)
  file(CONFIGURE OUTPUT ${page} CONTENT [[
#include "tools/inspector/page.hpp"
std::span<const gentity::inspector::PageFile> gentity::inspector::page_files() { return {}; }
]])
endif()

# A library of its own, so that only linking waits for npm.
add_library(gentity_page STATIC ${page})
gentity_settings(gentity_page)
target_compile_options(gentity_page PRIVATE -Wno-overlength-strings)
target_link_libraries(gentity_inspector PRIVATE gentity_page Threads::Threads)
