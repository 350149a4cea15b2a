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

# Compiles the sources of each folder a few at a time, as one unit, which takes half as long. So the names in a folder's
# anonymous namespaces must differ from file to file.
function(gentity_unity target)
  if(NOT GENTITY_UNITY)
    return()
  endif()
  set(most_in_a_unit 16)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  # One file's local names may well be another's constants. g++ can still warn of a local name that hides another.
  target_compile_options(${target} PRIVATE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    math(EXPR count_${name} "0${count_${name}} + 1")
    math(EXPR unit "(${count_${name}} - 1) / ${most_in_a_unit}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name}_${unit})
  endforeach()
endfunction()

# Makes a library from src/FOLDER, and calls it gentity_ and the folder's last name. It may include the layers in USES,
# and the ones they use.
#
# In a SIMULATION layer signed integers wrap, as they do in the original games. A map, a mod or a save may put any value
# into a counter, and the hash must be the same with every compiler. Elsewhere an overflow is a fault for UBSan to find.
function(gentity_layer folder)
  cmake_path(GET folder FILENAME name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "SIMULATION" "NAME" "USES;LIBRARIES")
  if(layer_NAME) # for a folder whose last name another has too
    set(name ${layer_NAME})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  add_library(gentity_${name} STATIC ${sources})
  gentity_settings(gentity_${name})
  target_include_directories(gentity_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  list(TRANSFORM layer_USES PREPEND gentity_)
  target_link_libraries(gentity_${name} PUBLIC ${layer_USES} PRIVATE fmt::fmt ${layer_LIBRARIES})
  gentity_trace_coverage(gentity_${name})
  gentity_unity(gentity_${name} ${sources})
  if(layer_SIMULATION)
    target_compile_options(gentity_${name} PRIVATE -fwrapv)
    gentity_precompile(gentity_${name} gentity_core)
  else()
    gentity_precompile(gentity_${name} gentity_platform)
  endif()
endfunction()
