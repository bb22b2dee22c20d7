#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "support/runs.hpp"
#include "two-wheeler/rig.hpp"

namespace {

std::size_t& allocations() {
  static std::size_t count = 0;
  return count;
}

}  // namespace

// The linker sends every call of malloc here, Eigen's too.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
extern "C" void* __real_malloc(std::size_t size);
extern "C" void* __wrap_malloc(std::size_t size) {
  ++allocations();
  return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)

// The library's own are out of the linker's reach. GCC, inlining these, sees a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  std::free(block);
}

namespace furiko {
namespace {

/// Out of line, or the compiler would take it that malloc leaves the count alone.
[[gnu::noinline]] std::size_t allocationsIn(const std::function<void()>& work) {
  const volatile std::size_t& count = allocations();
  const std::size_t before = count;
  work();
  return count - before;
}

TEST(Allocation, IsCountedForEigenAndForTheStandardLibrary) {
  Eigen::VectorXd onHeap;
  std::vector<double> list;
  EXPECT_EQ(allocationsIn([&] { onHeap.resize(100); }), 1);
  EXPECT_EQ(allocationsIn([&] { list.resize(100); }), 1);
}

TEST(Allocation, NoStepOrGestureOfAnyRigAllocates) {
  for (const AnyRig& rig : rigsAndTrees()) {
    for (const Driver driver : rig.drivers) {
      Options options = drivenBy(driver);
      options.delay = 0.01;
      options.encoderCounts = 4096;
      const auto run = rig.start(options);
      const auto play = [&] {
        if (placedJoint(run->plant().layout()) >= 0) run->goTo(VectorN::Constant(1, 0.1));
        run->advance(2000);
        run->poke(0, run->impulses(0).knock, 1);
        run->advance(50);
        if (driver == Driver::kOptimal) run->setGoal(1);
        run->pull(0, 1, {0.3, 0.2, 0.9});
        run->advance(50);
        run->release();
        run->setMotor(false);
        run->advance(50);
      };
      EXPECT_EQ(allocationsIn(play), 0) << rig.name;
    }
  }
}

TEST(Allocation, NorDoesTheTwoWheeler) {
  const Options options = drivenBy(Driver::kOptimal);
  Simulation run(two_wheeler::blueprint().make({}, options), nullptr, options);
  const auto play = [&] {
    run.goTo(Vector<2>(0.3, 0.4));
    run.advance(100);
    EXPECT_EQ(run.planRevision(), 1);
    run.poke(0, run.impulses(0).limit, 1);
    run.advance(800);
  };
  EXPECT_EQ(allocationsIn(play), 0);
}

}  // namespace
}  // namespace furiko
