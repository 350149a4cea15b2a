add_executable(example_first first.cpp)
gentity_settings(example_first)
target_link_libraries(example_first PRIVATE gentity::gentity)

# Also a project of its own, for an installed gentity.
add_executable(example_program EXCLUDE_FROM_ALL program/main.cpp)
gentity_settings(example_program)
target_link_libraries(example_program PRIVATE gentity::cli)

add_test(NAME example_first COMMAND example_first)
set_tests_properties(example_first PROPERTIES PASS_REGULAR_EXPRESSION "went off by 4050 ms, leaving 26 health" TIMEOUT 60)
