add_executable(example_first first.cpp)
gentity_settings(example_first)
target_link_libraries(example_first PRIVATE gentity::gentity)

add_executable(example_vampire vampire.cpp)
gentity_settings(example_vampire)
target_link_libraries(example_vampire PRIVATE gentity::gentity)

add_executable(example_tower_defence tower_defence.cpp)
gentity_settings(example_tower_defence)
target_link_libraries(example_tower_defence PRIVATE gentity::gentity)

# Also a project of its own, for an installed gentity.
add_executable(example_program EXCLUDE_FROM_ALL program/main.cpp)
gentity_settings(example_program)
target_link_libraries(example_program PRIVATE gentity::cli)

add_executable(example_storage EXCLUDE_FROM_ALL storage/main.cpp)
gentity_settings(example_storage)
target_link_libraries(example_storage PRIVATE gentity::storage)

add_test(NAME example_first COMMAND example_first)
set_tests_properties(example_first PROPERTIES PASS_REGULAR_EXPRESSION "went off by 4050 ms, leaving 26 health" TIMEOUT 60)
add_test(NAME example_vampire COMMAND example_vampire)
set_tests_properties(example_vampire PROPERTIES PASS_REGULAR_EXPRESSION "has 160 health, and the victim 10" TIMEOUT 60)
add_test(NAME example_tower_defence COMMAND example_tower_defence)
set_tests_properties(example_tower_defence PROPERTIES PASS_REGULAR_EXPRESSION "stopped 5 creeps, and 5 got through" TIMEOUT 60)
