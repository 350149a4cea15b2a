find_package(benchmark REQUIRED)

# Makes the program bench_NAME from NAME.cpp. Benchmarks are built on request: `make bench`.
function(gentity_benchmark name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  gentity_settings(bench_${name})
  target_link_libraries(bench_${name} PRIVATE ${ARGN} gentity_test_support benchmark::benchmark)
endfunction()

gentity_benchmark(traces gentity_collision)
gentity_benchmark(sources gentity_collision)
gentity_benchmark(round gentity_walkthrough gentity_app)
gentity_benchmark(grenades gentity_app)
gentity_benchmark(frames)
gentity_benchmark(walks gentity_content)
add_dependencies(bench_frames gentity)
add_dependencies(bench_walks gentity)

# EnTT is only the yardstick. `tools/install-packages bench` puts its headers under build/entt.
find_path(ENTT_INCLUDE_DIR entt/entity/registry.hpp HINTS ${PROJECT_SOURCE_DIR}/build/entt/include)
if(ENTT_INCLUDE_DIR)
  gentity_benchmark(entities gentity_app)
  target_include_directories(bench_entities SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
endif()
