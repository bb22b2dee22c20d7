find_package(GTest QUIET)
if(NOT TARGET GTest::gtest_main)
  message(STATUS "GoogleTest is not installed: fetching 1.17.0")
  FetchContent_Declare(googletest GIT_REPOSITORY https://github.com/google/googletest.git
                       GIT_TAG v1.17.0 GIT_SHALLOW ON)
  set(INSTALL_GTEST OFF)
  set(BUILD_GMOCK OFF)
  FetchContent_MakeAvailable(googletest)
endif()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(furiko_tests ${test_sources})
target_include_directories(furiko_tests PRIVATE .)
target_link_libraries(furiko_tests PRIVATE furiko furiko_fit furiko_outline furiko_vision GTest::gtest_main)
target_precompile_headers(furiko_tests PRIVATE <Eigen/Core> <gtest/gtest.h>)
target_link_options(furiko_tests PRIVATE -Wl,--wrap=malloc)
if(EMSCRIPTEN)
  target_link_options(furiko_tests PRIVATE -sSTACK_SIZE=2MB -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
  # Node must not take Emscripten's script for a module of this package.
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/package.json "{}")
endif()

include(GoogleTest)
gtest_discover_tests(furiko_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
