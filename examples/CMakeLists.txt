add_executable(example_first first.cpp)
gentity_settings(example_first)
target_link_libraries(example_first PRIVATE gentity::gentity)

add_test(NAME example_first COMMAND example_first)
set_tests_properties(example_first PROPERTIES PASS_REGULAR_EXPRESSION "went off by 4050 ms, leaving 26 health" TIMEOUT 60)
