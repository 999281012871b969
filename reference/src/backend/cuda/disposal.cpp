#include "cuda/disposal.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

namespace refsycl::backend::cuda {
namespace {

struct backlog {
  std::mutex mutex;
  std::vector<const watched_stream*> streams;
  std::vector<std::pair<context_handle, std::function<void()>>> disposals;
  std::atomic<bool> has_disposals{false};
};

backlog& the_backlog() {
  static auto* const instance = new backlog;
  return *instance;
}

void dispose(bool may_wait) {
  backlog& all = the_backlog();
  if (!all.has_disposals || unloading()) return;
  std::unique_lock lock{all.mutex};
  // @clause{backend-free-while-busy} @clause{usm-free-does-not-wait}
  if (!may_wait && std::ranges::any_of(all.streams, &watched_stream::is_busy)) return;
  const auto due = std::exchange(all.disposals, {});
  all.has_disposals = false;
  lock.unlock();
  for (const auto& [context, disposal] : due) {
    const current_context entered{context};
    disposal();
  }
}

} // namespace

watched_stream::watched_stream(context_handle context, stream_handle stream)
    : context_(context), stream_(stream) {
  const std::scoped_lock lock{the_backlog().mutex};
  the_backlog().streams.push_back(this);
}

watched_stream::~watched_stream() {
  const std::scoped_lock lock{the_backlog().mutex};
  std::erase(the_backlog().streams, this);
}

bool watched_stream::is_busy() const {
  const current_context entered{context_};
  return cu().StreamQuery.attempt(stream_) == result::not_ready;
}

void dispose_when_idle(context_handle context, std::function<void()> disposal) {
  if (unloading()) return;
  {
    const std::scoped_lock lock{the_backlog().mutex};
    the_backlog().disposals.emplace_back(context, std::move(disposal));
    the_backlog().has_disposals = true;
  }
  dispose_if_idle();
}

void dispose_if_idle() { dispose(false); }

void dispose_now() { dispose(true); }

} // namespace refsycl::backend::cuda
