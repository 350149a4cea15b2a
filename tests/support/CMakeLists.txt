# What tests and benchmarks share. The reference data is kept outside the repository, since it is not ours to publish.
set(GENTITY_REFERENCE_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Folder with the reference data")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gentity_test_support STATIC ${sources})
gentity_settings(gentity_test_support)
target_include_directories(gentity_test_support PUBLIC ..)
target_link_libraries(gentity_test_support PUBLIC gentity_core fmt::fmt nlohmann_json::nlohmann_json)
set_property(SOURCE outside.cpp PROPERTY COMPILE_DEFINITIONS
  GENTITY_REFERENCE_DIR="${GENTITY_REFERENCE_DIR}"
  GENTITY_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  GENTITY_PROGRAM="${PROJECT_BINARY_DIR}/gentity")

# Apart from the rest, so that only W:ET's tests and benchmarks wait for that layer.
add_library(gentity_walkthrough STATIC et/walkthrough.cpp)
gentity_settings(gentity_walkthrough)
target_link_libraries(gentity_walkthrough PUBLIC gentity_et gentity_test_support)

if(GENTITY_TOOLS)
  add_library(gentity_legacy_states STATIC net/legacy_states.cpp)
  gentity_settings(gentity_legacy_states)
  target_link_libraries(gentity_legacy_states PUBLIC gentity_net_et gentity_test_support)

  add_library(gentity_legacy_match STATIC net/legacy_match.cpp)
  gentity_settings(gentity_legacy_match)
  target_link_libraries(gentity_legacy_match PUBLIC gentity_load gentity_protocols gentity_plan gentity_walkthrough)
  add_dependencies(gentity_legacy_match gentity)

  add_library(gentity_match_comparison STATIC arena/match_comparison.cpp arena/served_match.cpp)
  gentity_settings(gentity_match_comparison)
  target_link_libraries(gentity_match_comparison PUBLIC gentity_load gentity_protocols gentity_test_support)
endif()
