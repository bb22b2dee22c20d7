cmake_minimum_required(VERSION 3.24)
project(furiko LANGUAGES CXX)

option(FURIKO_TESTS "Build the C++ tests" ON)
option(FURIKO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(FetchContent)
find_package(Eigen3 QUIET NO_MODULE)
if(NOT TARGET Eigen3::Eigen)
  message(STATUS "Eigen is not installed: fetching 5.0.1")
  # Only its headers are wanted, so SOURCE_SUBDIR names a folder with no build in it.
  FetchContent_Declare(eigen GIT_REPOSITORY https://gitlab.com/libeigen/eigen.git
                       GIT_TAG 5.0.1 GIT_SHALLOW ON SOURCE_SUBDIR Eigen)
  FetchContent_MakeAvailable(eigen)
  add_library(Eigen3::Eigen INTERFACE IMPORTED)
  target_include_directories(Eigen3::Eigen INTERFACE ${eigen_SOURCE_DIR})
endif()

# No fused multiply-adds, so that a seeded run does not depend on the processor.
add_compile_options(-Wall -Wextra -Wshadow -Wno-comment -ffp-contract=off)
# GCC takes the spare capacity of Eigen's bounded matrices for values that are read unset.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
# Past this size Eigen multiplies by blocked kernels, which gain nothing on matrices as small as
# ours (see maths/matrix.hpp), and which a homepage would have to download.
add_compile_definitions(EIGEN_CACHEFRIENDLY_PRODUCT_THRESHOLD=32)
if(EMSCRIPTEN)
  # A loop whose length is known only at run time cannot be unrolled, and need not be.
  add_compile_options(-msimd128 -Wno-pass-failed)
endif()
if(FURIKO_SANITIZE)
  add_compile_options(-O1 -UNDEBUG -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS
     cpp/maths/*.cpp cpp/plants/*.cpp cpp/control/*.cpp cpp/simulation/*.cpp rigs/*.cpp)
add_library(furiko STATIC ${engine_sources})
target_include_directories(furiko PUBLIC cpp rigs)
target_link_libraries(furiko PUBLIC Eigen3::Eigen)
target_compile_options(furiko PRIVATE -fno-exceptions)
# Parsing Eigen is most of the time that a file takes.
target_precompile_headers(furiko PRIVATE <Eigen/Core> <algorithm> <memory> <optional> <span> <vector>)

file(GLOB fit_sources CONFIGURE_DEPENDS cpp/fit/*.cpp)
add_library(furiko_fit STATIC ${fit_sources})
target_link_libraries(furiko_fit PUBLIC furiko)
target_compile_options(furiko_fit PRIVATE -fno-exceptions $<$<BOOL:${EMSCRIPTEN}>:-O2>)
target_precompile_headers(furiko_fit PRIVATE <Eigen/Core> <algorithm> <memory> <optional> <span> <vector>)

file(GLOB vision_sources CONFIGURE_DEPENDS cpp/vision/*.cpp)
add_library(furiko_vision STATIC ${vision_sources})
target_include_directories(furiko_vision PUBLIC cpp)
target_link_libraries(furiko_vision PUBLIC Eigen3::Eigen)
# No homepage loads it, so speed matters more than size.
target_compile_options(furiko_vision PRIVATE -fno-exceptions $<$<BOOL:${EMSCRIPTEN}>:-O2>)
target_precompile_headers(furiko_vision PRIVATE <Eigen/Core> <algorithm> <span> <vector>)

file(GLOB outline_sources CONFIGURE_DEPENDS cpp/outline/*.cpp)
add_library(furiko_outline STATIC ${outline_sources})
target_include_directories(furiko_outline PUBLIC cpp)
target_link_libraries(furiko_outline PUBLIC Eigen3::Eigen)
target_compile_options(furiko_outline PRIVATE -fno-exceptions)

if(EMSCRIPTEN)
  add_subdirectory(cpp/bindings)
endif()
if(FURIKO_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()
add_subdirectory(scripts/bench/settings)
