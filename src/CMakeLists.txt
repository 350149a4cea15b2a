# Users of an installed gentity do not need the libraries that are only headers.
set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# These choose their instruction set, or include a library that the rest of their folder should not wait for, or whose
# macros it should not see.
set_source_files_properties(engine/collision/search_avx2.cpp engine/collision/search_portable.cpp cli/options.cpp
  lua/sandbox/library_math.cpp net/q3/digests.cpp net/q3/udp.cpp server/event_loop.cpp tools/inspector/http_server.cpp
  tools/inspector/request_limiter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

gentity_layer(platform LIBRARIES ZLIB::ZLIB Threads::Threads)
gentity_layer(engine/core SIMULATION USES platform LIBRARIES PkgConfig::XXHASH $<BUILD_INTERFACE:utf8cpp>)
gentity_layer(engine/content USES core LIBRARIES PkgConfig::LIBZIP PkgConfig::XXHASH ZLIB::ZLIB)
gentity_layer(engine/collision USES content)
gentity_layer(engine/level SIMULATION USES collision)
gentity_layer(games/arena SIMULATION USES level)
gentity_layer(games/et SIMULATION USES level)
gentity_layer(nav SIMULATION USES arena et LIBRARIES PkgConfig::XXHASH Threads::Threads)
gentity_layer(app SIMULATION USES nav LIBRARIES ${json})
if(GENTITY_LUA)
  gentity_layer(lua SIMULATION USES nav LIBRARIES PkgConfig::LUA)
  target_link_libraries(gentity_app PUBLIC gentity_lua)
  set_source_files_properties(app/open_level.cpp PROPERTIES COMPILE_DEFINITIONS GENTITY_LUA)
endif()
gentity_embed(gentity_app demo.map demo.script demo.jsonl)
add_library(gentity::gentity ALIAS gentity_app)
if(GENTITY_STORAGE)
  gentity_layer(storage USES app LIBRARIES PkgConfig::SQLITE Threads::Threads)
  add_library(gentity::storage ALIAS gentity_storage)
endif()

if(NOT GENTITY_TOOLS)
  return()
endif()

gentity_layer(net/snapshot USES collision)
gentity_layer(net/q3 USES snapshot LIBRARIES PkgConfig::TOMCRYPT Threads::Threads)
gentity_layer(net/oa USES snapshot q3)
gentity_layer(net/et NAME net_et USES snapshot q3 et)
gentity_layer(tools/load USES oa net_et)
gentity_layer(tools/check USES app LIBRARIES pugixml::pugixml $<BUILD_INTERFACE:utf8cpp> ${json})
gentity_layer(replay USES app LIBRARIES PkgConfig::ZSTD PkgConfig::XXHASH)
gentity_layer(plan USES replay)
gentity_layer(tools/test USES plan check LIBRARIES PkgConfig::LUA pugixml::pugixml)
gentity_layer(tools/explore USES test)
gentity_layer(server USES oa replay storage LIBRARIES Threads::Threads PkgConfig::XXHASH)
gentity_layer(tools/inspector USES check replay explore LIBRARIES PkgConfig::HTTPLIB ${json})
include(${PROJECT_SOURCE_DIR}/cmake/web.cmake)
gentity_layer(cli USES check replay test explore server load inspector LIBRARIES $<BUILD_INTERFACE:CLI11::CLI11>)
add_library(gentity::cli ALIAS gentity_cli)
set_source_files_properties(cli/options.cpp PROPERTIES COMPILE_DEFINITIONS GENTITY_VERSION="${PROJECT_VERSION}")

add_executable(gentity cli/main.cpp)
gentity_settings(gentity)
target_link_libraries(gentity PRIVATE gentity_cli)
