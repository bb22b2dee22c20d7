// Long work as a coroutine, so that its caller can show progress and give up between the pieces.
#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace furiko::fit {

/// Its body says `co_yield share`, with the share of the work that is done.
class Job {
 public:
  // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static):
  // the language fixes this interface.
  struct promise_type {
    Job get_return_object() { return Job(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(double done) {
      share = done;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }

    double share = 0;
  };
  // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

  Job(Job&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Job() {
    if (handle_) handle_.destroy();
  }

  /// Does the next piece. False once all is done.
  bool advance() {
    if (!handle_.done()) handle_.resume();
    return !handle_.done();
  }

  double share() const { return handle_.promise().share; }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Job(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace furiko::fit
