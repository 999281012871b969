#include "check/device/commands.hpp"

#include "check/memory/accesses.hpp"
#include "check/report/options.hpp"
#include "check/report/report.hpp"

#include <unordered_set>

namespace refsycl::check {
namespace {

using namespace std::chrono_literals;

struct device_queue {
  std::deque<std::shared_ptr<command>> waiting;
  std::size_t due = 0; ///< How many of them, from the first, something has asked for.
  bool has_thread = false;
  chooser choice{chooser::purpose::commands};
  std::vector<std::pair<segment, site>> history; ///< Each command's first segment and submission.
};

device_queue& queue() {
  static auto* const instance = new device_queue;
  return *instance;
}

constinit int live_host_accessors = 0;

/// Core gives a command to the device only after those that it depends on, so the first is ready.
std::shared_ptr<command> take_next() {
  auto& waiting = queue().waiting;
  auto chosen = waiting.begin() + static_cast<std::ptrdiff_t>(queue().choice.below(queue().due--));
  while (chosen != waiting.begin() &&
         !std::ranges::all_of((*chosen)->dependencies, &command::is_finished))
    --chosen;
  auto next = std::move(*chosen);
  waiting.erase(chosen);
  return next;
}

void run(command& next) {
  device_state& state = device();
  state.running = &next;
  next.begin();
  state.order.begin_command(next.actor.known);
  queue().history.emplace_back(state.order.command_segments().begin, next.submitted);
  for (const auto& action : std::exchange(next.when_run, {})) action();
  next.times.start = refsycl::now();
  for (const auto& step : std::exchange(next.steps, {})) {
    state.order.begin_step();
    step();
  }
  next.times.end = refsycl::now();
  next.actor.known.add(state.order.command_segments());
  for (const auto& [memory, offset] : std::exchange(state.released, {}))
    memory->released[offset].add(next.actor.known);
  state.running = nullptr;
  next.finish();
}

[[noreturn]] void serve() {
  this_thread.counted = true;
  std::unique_lock lock{checker_lock};
  device().thread = std::this_thread::get_id();
  for (;;) {
    progress().wait(lock, [] { return queue().due != 0; });
    run(*take_next());
  }
}

/// A live host accessor of the calling thread that holds the command back.
const command* own_obstacle(const command& awaited) {
  std::unordered_set<const command*> seen{&awaited};
  for (std::vector open{&awaited}; !open.empty();) {
    const command* const next = open.back();
    open.pop_back();
    if (next->is_finished) continue;
    if (next->holder == std::this_thread::get_id()) return next;
    for (const auto& earlier : next->dependencies)
      if (seen.insert(earlier.get()).second) open.push_back(earlier.get());
  }
  return nullptr;
}

} // namespace

void command::add_use(const core::requirement& need) {
  allocation* const memory = arena::find(need.storage->allocated_address(need.place));
  if (memory == nullptr) return;
  const auto part = need.part.value_or(sycl::detail::box{});
  uses.push_back(
      {memory,
       {this, need.offset, need.bytes, part, part.count != part.whole, need.writes, !need.part},
       need.no_init});
}

void command::begin() {
  for (const auto& earlier : std::exchange(dependencies, {})) actor.known.add(earlier->actor.known);
  if (holder != std::thread::id{}) ++live_host_accessors;
  for (const auto& use : uses) {
    use.memory->grants.push_back(use.right);
    const auto keeps_values = [&](const buffer_use& other) {
      return other.memory == use.memory && !other.no_init;
    };
    if (std::ranges::none_of(uses, keeps_values)) discard(*use.memory, use.right);
  }
}

void command::finish() {
  for (const auto& use : std::exchange(uses, {}))
    std::erase_if(use.memory->grants, [&](const grant& right) { return right.holder == this; });
  if (holder != std::thread::id{}) --live_host_accessors;
  is_finished = true;
  for (const auto& action : std::exchange(when_finished, {})) action();
  progress().notify_all();
}

std::shared_ptr<command> command_of(core::task& subject) {
  if (!subject.observer_state) subject.observer_state = std::make_shared<command>();
  return std::static_pointer_cast<command>(subject.observer_state);
}

device_state& device() {
  static auto* const instance = new device_state;
  return *instance;
}

void schedule(std::shared_ptr<command> ready) {
  ready->is_scheduled = true;
  queue().waiting.push_back(std::move(ready));
}

void start_device() {
  if (std::exchange(queue().due, queue().waiting.size()) == queue().waiting.size()) return;
  if (!std::exchange(queue().has_thread, true)) std::thread{serve}.detach();
  progress().notify_all();
}

void hasten(command& wanted) {
  if (wanted.is_finished || !wanted.is_scheduled || std::exchange(wanted.was_hastened, true))
    return;
  start_device();
  progress().wait_for(checker_lock, 1s, [&] { return wanted.is_finished; });
}

std::string describe_command_of(segment earlier) {
  const auto after =
      std::ranges::upper_bound(queue().history, earlier, {}, &std::pair<segment, site>::first);
  if (after == queue().history.begin() || std::prev(after)->second == site::unknown)
    return "a copy of the runtime's";
  return "the command submitted at " + locate(std::prev(after)->second).file_and_line();
}

// Another thread may have been given the accessor, so it gets time to destroy it. A thread that has
// just been started is not counted yet, which is why a lone thread waits too.
void check_for_deadlock(const command& awaited, std::unique_lock<checker_mutex>& lock) {
  if (live_host_accessors == 0) return;
  const auto is_free = [&] { return own_obstacle(awaited) == nullptr; };
  if (progress().wait_for(lock, 500ms, is_free)) return;
  if ((program_threads > 1 || running_host_tasks > 0) && progress().wait_for(lock, 10s, is_free))
    return;
  const site made = own_obstacle(awaited)->submitted;
  report(clause{"host-accessor-deadlock"},
         "the host waits for what its own host accessor holds back", current_site(), [&] {
           return std::vector{"the host accessor was made at " + locate(made).file_and_line()};
         });
  stop();
}

} // namespace refsycl::check
