#include "entry.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <utility>
#include <vector>

namespace software_driver {
namespace {

struct test_settings {
  std::mutex mutex; ///< Not the driver's: a breach may be found before that is taken.
  bool tolerant = false;
  std::string latest_breach;
  std::map<std::string, ze_result_t, std::less<>> failures;
  std::vector<const void*> claimed_handles;
};

test_settings& settings() { return immortal<test_settings>(); }

const pid_t loading_process = getpid();

/// Marks a handle as being in a call, from before that call waits for the lock.
class claim {
public:
  explicit claim(const void* handle) : handle_(handle) {
    if (!handle) return;
    const std::scoped_lock lock{settings().mutex};
    require(std::ranges::count(settings().claimed_handles, handle) == 0,
            "two threads must not call with this handle at once");
    settings().claimed_handles.push_back(handle);
  }
  claim(const claim&) = delete;
  claim& operator=(const claim&) = delete;
  ~claim() {
    if (!handle_) return;
    const std::scoped_lock lock{settings().mutex};
    std::erase(settings().claimed_handles, handle_);
  }

private:
  const void* handle_;
};

void fail_if_asked(const char* function) {
  const std::scoped_lock lock{settings().mutex};
  if (const auto found = settings().failures.find(function); found != settings().failures.end())
    throw refusal{settings().failures.extract(found).mapped()};
}

} // namespace

ze_result_t serve(const char* function, const void* exclusive,
                  const std::function<ze_result_t()>& body) noexcept {
  if (getpid() != loading_process) return ZE_RESULT_ERROR_UNINITIALIZED; // A child of fork.
  try {
    const claim handle{exclusive};
    fail_if_asked(function);
    const std::scoped_lock lock{driver_mutex()};
    return body();
  } catch (const refusal& refused) {
    if (refused.rule) report_breach(function, refused.rule);
    return refused.result;
  } catch (const std::bad_alloc&) {
    return ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  }
}

void report_breach(const char* function, const char* rule) {
  const std::scoped_lock lock{settings().mutex};
  settings().latest_breach = std::string{function} + ": " + rule;
  if (settings().tolerant) return;
  std::fprintf(stderr, "Level Zero software driver: %s\n", settings().latest_breach.c_str());
  std::abort();
}

void tolerate_breaches(bool tolerate) {
  const std::scoped_lock lock{settings().mutex};
  settings().tolerant = tolerate;
}

const char* take_breach() {
  thread_local std::string taken;
  const std::scoped_lock lock{settings().mutex};
  taken = std::exchange(settings().latest_breach, {});
  return taken.c_str();
}

void fail_next(const char* function, ze_result_t result) {
  const std::scoped_lock lock{settings().mutex};
  settings().failures[function] = result;
}

} // namespace software_driver
