// Eigen and GoogleTest. Each function gives the arguments that tell CMake where they are.
import { join } from "node:path";
import { probeProject } from "./cmake.js";
import { condaPrefix } from "./conda.js";
import { say } from "./process.js";
import { firstRoute } from "./routes.js";

/** @param {import("./cmake.js").CMake} tools */
export const eigenArguments = (tools) =>
  firstRoute("Eigen", {
    installed() {
      const body = `project(probe NONE)
        find_package(Eigen3 REQUIRED NO_MODULE)
        if(Eigen3_VERSION VERSION_GREATER_EQUAL 3.4)
          message(STATUS "found <\${Eigen3_DIR}>")
        endif()`;
      const folder = probeProject(tools, body)?.match(/found <(.+)>/)?.[1];
      if (!folder) throw new Error("CMake finds no Eigen 3.4 or later");
      return [`-DEigen3_DIR=${folder}`];
    },
    conda: () => [`-DEigen3_DIR=${join(condaPrefix("eigen=5.0.1"), "share", "eigen3", "cmake")}`],
    source() {
      say("CMake will fetch Eigen's source (an untested route)");
      return [];
    },
  });

const TEST_PROJECT = `project(probe CXX)
  set(CMAKE_CXX_STANDARD 20)
  find_package(GTest REQUIRED)
  add_executable(probe probe.cpp)
  target_link_libraries(probe GTest::gtest_main)`;

const TEST_SOURCE = `#include <gtest/gtest.h>
#include <concepts>
#include <numbers>
TEST(Probe, Links) { EXPECT_GT(std::numbers::pi, 3); }
`;

/**
 * For a native C++20 compiler and a GoogleTest that links with it; null where there is none, and
 * the tests must be built from source with Emscripten.
 * @param {import("./cmake.js").CMake} tools
 * @returns {string[] | null}
 */
export const nativeTestArguments = (tools) =>
  firstRoute("GoogleTest", {
    installed() {
      if (probeProject(tools, TEST_PROJECT, { "probe.cpp": TEST_SOURCE }) !== null) return [];
      throw new Error("no C++20 compiler that links GoogleTest is on PATH");
    },
    conda() {
      const prefix = condaPrefix("gtest=1.17.0", "cxx-compiler=1.11.0");
      return [
        `-DCMAKE_PREFIX_PATH=${prefix}`,
        `-DCMAKE_CXX_COMPILER=${join(prefix, "bin", "c++")}`,
      ];
    },
    source: () => /** @type {string[] | null} */ (null),
  });
