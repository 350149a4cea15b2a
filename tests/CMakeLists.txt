find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Makes the program test_NAME from tests/NAME, which mirrors src/NAME.
function(gentity_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${name} ${sources})
  gentity_settings(test_${name})
  # The code under test is optimised; optimising the assertions too would double the build time.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE ${ARGN} gentity_test_support GTest::gmock_main rapidcheck)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 900)
endfunction()

gentity_tests(core gentity_core)
gentity_tests(content gentity_content PkgConfig::LIBZIP)
gentity_tests(collision gentity_collision)
gentity_tests(game gentity_game)
gentity_tests(arena gentity_arena)
gentity_tests(et gentity_et)
