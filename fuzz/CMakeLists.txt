# The targets are a library, so that every build's tests run their seeds and kept inputs.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(gentity_fuzz STATIC ${sources} ../tests/engine/content/samples.cpp ../tests/server/lan.cpp
  ../tests/server/bare_client.cpp ../tests/server/game_folder.cpp)
gentity_settings(gentity_fuzz)
gentity_unity(gentity_fuzz ${sources})
target_include_directories(gentity_fuzz PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gentity_fuzz PUBLIC gentity_protocols gentity_load gentity_demo gentity_playtest gentity_test_support
  PRIVATE PkgConfig::LIBZIP PkgConfig::XXHASH)
gentity_precompile(gentity_fuzz gentity_platform)

# It links only with GENTITY_FUZZ, but the linter needs its compile command in every build.
add_executable(fuzzer EXCLUDE_FROM_ALL main.cpp)
gentity_settings(fuzzer)
target_link_libraries(fuzzer PRIVATE gentity_fuzz -fsanitize=fuzzer)
