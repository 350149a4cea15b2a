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
