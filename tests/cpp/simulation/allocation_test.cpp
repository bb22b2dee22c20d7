#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "support/runs.hpp"

namespace {

std::size_t& allocations() {
  static std::size_t count = 0;
  return count;
}

}  // namespace

// These replace the program's own, in order to count. GCC, inlining them, sees a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations();
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  std::free(block);
}

namespace furiko {
namespace {

TEST(Allocation, NoStepOrGestureOfAnyRigAllocates) {
  for (const Rig& rig : rigs()) {
    for (const Controller controller : rig.controllers) {
      Options options;
      options.controller = controller;
      options.delay = 0.01;
      options.encoderCounts = 4096;
      const std::size_t atFirst = allocations();
      const auto run = rig.create(options);
      const std::size_t afterCreation = allocations();
      ASSERT_GT(afterCreation, atFirst) << "the count sees nothing";

      run->advance(1200);
      run->poke(0, run->impulses(0).knock, 1);
      run->advance(50);
      run->pull(0, 1, {0.3, 0.2, 0.9});
      run->advance(50);
      run->release();
      run->setMotor(false);
      run->advance(50);
      EXPECT_EQ(allocations(), afterCreation) << rig.name;
    }
  }
}

}  // namespace
}  // namespace furiko
