# Settings for every target of ours. Contraction is off because a fused multiply-add changes the level's hash.
function(gentity_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
  # Definitions are aggregates filled with designated initializers, which leave most fields out on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  if(GENTITY_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Parsing the standard headers would take most of the time of each file. OWNER compiles them once, with any further
# headers, for all targets that have its flags.
function(gentity_precompile target owner)
  if(target STREQUAL owner)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional>
      <map> <memory> <optional> <ranges> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/core.h> ${ARGN})
  else()
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()

# Makes the library gentity_NAME from src/NAME. It may include the layers in USES, and the ones they use.
#
# In a SIMULATION layer signed integers wrap, as they do in the original games. A map, a mod or a save may put any value
# into a counter, and the hash must be the same with every compiler. Elsewhere an overflow is a fault for UBSan to find.
function(gentity_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "SIMULATION" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(gentity_${name} STATIC ${sources})
  gentity_settings(gentity_${name})
  target_include_directories(gentity_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  list(TRANSFORM layer_USES PREPEND gentity_)
  target_link_libraries(gentity_${name} PUBLIC ${layer_USES} PRIVATE fmt::fmt ${layer_LIBRARIES})
  gentity_trace_coverage(gentity_${name})
  if(layer_SIMULATION)
    target_compile_options(gentity_${name} PRIVATE -fwrapv)
    gentity_precompile(gentity_${name} gentity_core)
  else()
    gentity_precompile(gentity_${name} gentity_content)
  endif()
endfunction()
