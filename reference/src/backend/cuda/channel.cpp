#include "cuda/channel.hpp"

#include "cuda/kernel.hpp"

namespace refsycl::backend::cuda {
namespace {

/// The two clocks drift apart, and the driver's times get coarser as they grow.
constexpr std::uint64_t anchor_lifetime = 1'000'000'000;

} // namespace

channel::channel(std::shared_ptr<allocator> memory, const site& where, bool profiling,
                 std::optional<stream_handle> given)
    : memory_(std::move(memory)), site_(where), owns_stream_(!given), profiling_(profiling) {
  auto* const context = where.context();
  const current_context entered{context};
  // @clause{cuda-native-queue}
  stream_ = std::make_shared<stream>(context,
                                     given ? *given : ask(cu().StreamCreate, stream_non_blocking));
  watched_.emplace(context, stream_->handle);
  if (given) expect_signals();
}

channel::~channel() {
  watched_.reset();
  if (unloading()) return;
  const current_context entered{stream_->context};
  // This fails only if the context is lost, and then no command refers to anything any more.
  if (stream_->has_work() && cu().StreamSynchronize.attempt(stream_->handle) == result::success)
    stream_->reach(UINT64_MAX);
  stream_->close();
  // @clause{cuda-make-queue}
  if (owns_stream_) cu().StreamDestroy.attempt(stream_->handle);
}

// @clause{cuda-native-queue}
void* channel::native() const {
  expect_signals();
  return stream_->handle;
}

// @clause{cuda-host-task-context}
void channel::serve_host_task() const { cu().CtxSetCurrent(stream_->context); }

bool channel::is_idle() const { return cu().StreamQuery.says_complete(stream_->handle); }

void channel::renew_anchor() {
  if (!anchor_ || (now() - anchor_->on_host > anchor_lifetime && is_idle()))
    anchor_ = clock_anchor::take(*stream_);
}

template <class Append>
event_ptr channel::submit(wait_list waits, const Append& append, bool prints) {
  const current_context entered{stream_->context};
  if (profiling_) renew_anchor();
  for (const event_ptr& earlier : waits) static_cast<event&>(*earlier).precede(*stream_);
  command::timing marks{anchor_, {}, {}};
  // @clause{cuda-profiling}
  if (profiling_) marks.start = stream_->record(true).first;
  append();
  // @clause{cuda-profiling}
  if (profiling_ || prints) marks.end = stream_->record(profiling_).first;
  return std::make_shared<command>(stream_, stream_->close_command(), std::move(marks), prints);
}

event_ptr channel::launch(const backend::launch& work, wait_list waits) {
  auto& code = static_cast<kernel&>(work.kernel);
  const auto append = [&] {
    if (work.arguments.size() <= largest_body_by_value)
      return code.launch(stream_->handle, work, work.arguments.data());
    // @clause{kernel-argument-any-size}
    void* const address = upload_body(work.arguments);
    code.launch(stream_->handle, work, static_cast<const void*>(&address));
  };
  return submit(waits, append, code.may_print());
}

event_ptr channel::copy(void* to, const void* from, std::size_t bytes, wait_list waits) {
  return submit(waits, [&] { append_copy(to, from, bytes); });
}

event_ptr channel::copy_rows(const strided_copy& work, wait_list waits) {
  return submit(waits, [&] { append_rows(work); });
}

event_ptr channel::fill(void* to, std::span<const std::byte> pattern, std::size_t bytes,
                        wait_list waits) {
  return submit(waits, [&] { append_fill(static_cast<std::byte*>(to), pattern, bytes); });
}

event_ptr channel::hint(const memory_hint& given, wait_list waits) {
  return submit(waits, [&] { append_hint(given); });
}

event_ptr channel::marker(wait_list waits) {
  return submit(waits, [] {});
}

} // namespace refsycl::backend::cuda
