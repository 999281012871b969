#include "cuda/stream.hpp"

#include "cuda/disposal.hpp"

namespace refsycl::backend::cuda {
namespace {

constexpr std::uint64_t commands_between_checkpoints = 128;

} // namespace

// A context's first event is slow to make, which should not fall among the launches.
stream::stream(context_handle owner, stream_handle queue) : context(owner), handle(queue) {
  // An event that was never recorded counts as complete.
  if (event_handle first = nullptr;
      cu().EventCreate.attempt(&first, event_without_timing) == result::success)
    checkpoints_.emplace_back(0, first);
}

stream::~stream() {
  if (unloading()) return;
  const current_context entered{context};
  for (const auto& [position, event] : checkpoints_) cu().EventDestroy.attempt(event);
  for (const auto& events : spare_)
    for (auto* event : events) cu().EventDestroy.attempt(event);
}

void stream::close() {
  {
    const std::scoped_lock lock{mutex_};
    put_off_.clear(); // Any that are left belong to commands that failed.
    handed_over_ = 0;
  }
  reach(UINT64_MAX);
}

std::uint64_t stream::close_command() {
  feeder_.store(std::this_thread::get_id(), std::memory_order_relaxed);
  const std::uint64_t position = given_ + 1;
  given_.store(position, std::memory_order_release);
  if (position % commands_between_checkpoints == 0) pass_checkpoint();
  return position;
}

// The driver has the command by now, so a failure here is left for a wait to find.
void stream::pass_checkpoint() {
  event_handle next = nullptr;
  while (!checkpoints_.empty()) {
    const auto [position, event] = checkpoints_.front();
    if (!has_reached(position) && cu().EventQuery.attempt(event) != result::success) break;
    reach(position);
    checkpoints_.pop_front();
    if (next != nullptr) cu().EventDestroy.attempt(next);
    next = event;
  }
  if (next == nullptr && cu().EventCreate.attempt(&next, event_without_timing) != result::success)
    return;
  if (cu().EventRecord.attempt(next, handle) == result::success)
    checkpoints_.emplace_back(given_, next);
  else
    cu().EventDestroy.attempt(next);
}

bool stream::has_left_behind(std::uint64_t position) const {
  return has_reached(position) && position + 2 * commands_between_checkpoints <= given_;
}

bool stream::has_work() {
  const std::scoped_lock lock{mutex_};
  return completed_ < given_ || !kept_.empty();
}

void stream::keep(std::shared_ptr<void> object) {
  const std::scoped_lock lock{mutex_};
  kept_.emplace_back(given_ + 1, std::move(object));
}

void stream::hand_over(const std::shared_ptr<host_copy>& copy) {
  kept_.emplace_back(given_ + 1, copy);
  cu().LaunchHostFunc(handle, [](void* job) { static_cast<host_copy*>(job)->run(); }, copy.get());
}

// @clause{cuda-plain-memory}
void stream::hand_over_copies() {
  for (; handed_over_ < put_off_.size(); ++handed_over_) hand_over(put_off_[handed_over_].second);
}

// @clause{cuda-plain-memory}
void stream::copy_on_host(const std::shared_ptr<host_copy>& copy) {
  const std::scoped_lock lock{mutex_};
  hand_over_copies();
  hand_over(copy);
}

void stream::copy_on_host_later(std::shared_ptr<host_copy> copy) {
  const std::scoped_lock lock{mutex_};
  put_off_.emplace_back(given_ + 1, std::move(copy));
}

mark stream::make_mark(bool is_timed) {
  std::vector<event_handle>& spare = spare_[is_timed ? 1 : 0];
  event_handle event = nullptr;
  {
    const std::scoped_lock lock{spare_mutex_};
    if (!spare.empty()) {
      event = spare.back();
      spare.pop_back();
    }
  }
  if (event == nullptr) event = ask(cu().EventCreate, is_timed ? 0 : event_without_timing);
  return {event, [self = shared_from_this(), &spare](event_handle unused) {
            const std::scoped_lock lock{self->spare_mutex_};
            spare.push_back(unused);
          }};
}

std::pair<mark, std::uint64_t> stream::record(bool is_timed) {
  mark made = make_mark(is_timed);
  const std::scoped_lock lock{mutex_};
  const std::uint64_t position = given_;
  // @clause{cuda-plain-memory}
  hand_over_copies();
  cu().EventRecord(made.get(), handle);
  return {std::move(made), position};
}

void stream::synchronise() {
  const std::uint64_t position = given_;
  cu().StreamSynchronize(handle);
  reach(position);
  dispose_if_idle();
}

void stream::reach(std::uint64_t position) {
  std::vector<std::shared_ptr<void>> unused;
  const std::scoped_lock lock{mutex_};
  // @clause{cuda-plain-memory}
  for (; !put_off_.empty() && put_off_.front().first <= position; put_off_.pop_front()) {
    put_off_.front().second->run();
    if (handed_over_ != 0) --handed_over_;
  }
  for (; !kept_.empty() && kept_.front().first <= position; kept_.pop_front())
    unused.push_back(std::move(kept_.front().second));
  if (position > completed_) completed_ = position;
}

} // namespace refsycl::backend::cuda
