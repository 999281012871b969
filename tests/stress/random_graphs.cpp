// Threads submit random commands on shared buffers to queues of every device, and apply each to a
// plain vector as well. A thread locks the blocks that a command uses for as long as it takes to
// submit it, so commands that conflict have a known order and all others really race.

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <shared_mutex>

namespace {

using word = std::uint32_t;

constexpr std::size_t block_words = 128; // A sub-buffer can start at any block, on any device.
constexpr std::size_t blocks = 4, buffer_words = blocks * block_words;

/// Depends on each operand and on their order, so that a lost or misplaced command shows.
constexpr word mix(word old, word source, word salt) { return (old * 31 + source) ^ salt; }

/// The one command, for accessors and for the model alike.
template <class To, class From>
struct update {
  To to;
  From from;
  word salt;
  bool reads_old;

  void operator()(std::size_t index) const {
    to[index] = mix(reads_old ? to[index] : 0, from[index % from.size()], salt);
  }

  void run() const {
    for (std::size_t index = 0; index < to.size(); ++index) (*this)(index);
  }
};

template <class To, class From>
update(To, From, word, bool) -> update<To, From>;

struct subject {
  std::vector<word> memory = std::vector<word>(buffer_words, 1), model = memory;
  std::optional<sycl::buffer<word>> buffer{memory};
  std::array<std::shared_mutex, blocks> locks;
};

/// Some elements of a buffer or of a sub-buffer.
struct view {
  subject* whole;
  std::size_t first_block, block_count;
  sycl::buffer<word> buffer;
  sycl::range<1> count;
  sycl::id<1> offset;

  std::span<word> model() const {
    return std::span{whole->model}.subspan(first_block * block_words + offset[0], count[0]);
  }

  bool overlaps(const view& other) const {
    return whole == other.whole && first_block < other.first_block + other.block_count &&
           other.first_block < first_block + block_count;
  }
};

/// Locks in the order of addresses, which rules out a deadlock of the test's own.
class claim {
public:
  claim(const view* written, const view& read) {
    std::map<std::shared_mutex*, bool> exclusive;
    for (const view* used : {&read, written})
      for (std::size_t block = 0; used && block < used->block_count; ++block)
        exclusive[&used->whole->locks[used->first_block + block]] = used == written;
    for (const auto& [lock, alone] : exclusive) {
      if (alone)
        writing_.emplace_back(*lock);
      else
        reading_.emplace_back(*lock);
    }
  }

private:
  std::vector<std::unique_lock<std::shared_mutex>> writing_;
  std::vector<std::shared_lock<std::shared_mutex>> reading_;
};

struct world {
  std::array<subject, 3> subjects;
  std::vector<sycl::queue> queues;

  /// For each device: two queues in the default context, and one in a context of its own.
  world() {
    for (const auto& device : sycl::device::get_devices()) {
      queues.emplace_back(device);
      queues.emplace_back(device, sycl::property_list{sycl::property::queue::in_order{},
                                                      sycl::property::queue::enable_profiling{}});
      queues.emplace_back(sycl::context{device}, device);
    }
  }
};

/// One thread. It counts wrong results, since Catch2's assertions are for the main thread only.
class actor {
public:
  actor(world& shared, unsigned seed) : world_(shared), random_(seed) {}

  int run(int steps) {
    for (int step = 0; step < steps; ++step) {
      const auto choice = below(20);
      if (choice < 14)
        write();
      else if (choice < 18)
        read();
      else
        synchronize();
    }
    for (auto& [done, seen, expected] : copies_) {
      done.wait();
      wrong_ += seen != expected;
    }
    return wrong_;
  }

private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  view any_view() {
    auto& whole = world_.subjects[below(world_.subjects.size())];
    const bool is_sub = below(3) != 0;
    const auto first = is_sub ? below(blocks) : 0;
    const auto count = is_sub ? 1 + below(blocks - first) : blocks;
    const auto words = count * block_words;
    const auto buffer =
        is_sub ? sycl::buffer<word>{*whole.buffer, first * block_words, words} : *whole.buffer;
    if (below(2) == 0) return {&whole, first, count, buffer, words, 0};
    const auto offset = below(words);
    return {&whole, first, count, buffer, 1 + below(words - offset), offset};
  }

  /// Now and then, a queue that is gone before its command has run.
  sycl::queue any_queue() {
    const auto& queue = world_.queues[below(world_.queues.size())];
    return below(10) == 0 ? sycl::queue{queue.get_context(), queue.get_device()} : queue;
  }

  sycl::event submit(const auto& fill_group) {
    const bool follows_latest = below(4) == 0;
    return latest_ = any_queue().submit([&](sycl::handler& cgh) {
      if (follows_latest) cgh.depends_on(latest_);
      fill_group(cgh);
    });
  }

  void write() {
    auto to = any_view(), from = any_view();
    if (to.overlaps(from)) return;
    const auto salt = static_cast<word>(random_());
    const bool reads_old = below(3) != 0;
    const auto properties = reads_old ? sycl::property_list{} : sycl::property_list{sycl::no_init};
    const auto target = [&](sycl::handler& cgh, auto mode) {
      return sycl::accessor{to.buffer, cgh, to.count, to.offset, mode, properties};
    };
    const auto source = [&](sycl::handler& cgh, auto mode) {
      return sycl::accessor{from.buffer, cgh, from.count, from.offset, mode};
    };

    const claim blocks_in_use{&to, from};
    switch (below(8)) {
    case 0:
      submit([&](sycl::handler& cgh) { cgh.fill(target(cgh, sycl::write_only), salt); });
      return void(std::ranges::fill(to.model(), salt));
    case 1:
      to.count = from.count = std::min(to.count[0], from.count[0]);
      submit([&](sycl::handler& cgh) {
        cgh.copy(source(cgh, sycl::read_only), target(cgh, sycl::write_only));
      });
      return void(std::ranges::copy(from.model(), to.model().begin()));
    case 2:
      submit([&](sycl::handler& cgh) {
        const update command{target(cgh, sycl::read_write_host_task),
                             source(cgh, sycl::read_only_host_task), salt, reads_old};
        cgh.host_task([command] { command.run(); });
      });
      break;
    case 3: {
      // A command is submitted behind the host accessors, and must not run before they are gone.
      const update command{
          sycl::host_accessor{to.buffer, to.count, to.offset, properties},
          sycl::host_accessor{from.buffer, from.count, from.offset, sycl::read_only}, salt,
          reads_old};
      update{to.model(), from.model(), salt, reads_old}.run();
      copy_out(to);
      return command.run();
    }
    default:
      submit([&](sycl::handler& cgh) {
        const update command{target(cgh, sycl::read_write), source(cgh, sycl::read_only), salt,
                             reads_old};
        // Always the same range, so that a driver compiles the kernel for one group size only.
        cgh.parallel_for(sycl::range{buffer_words}, [command](sycl::id<1> index) {
          if (index[0] < command.to.size()) command(index[0]);
        });
      });
    }
    update{to.model(), from.model(), salt, reads_old}.run();
  }

  void copy_out(view& from) {
    auto& copy = copies_.emplace_back();
    copy.expected.assign(from.model().begin(), from.model().end());
    copy.seen.resize(copy.expected.size());
    copy.done = submit([&](sycl::handler& cgh) {
      cgh.copy(sycl::accessor{from.buffer, cgh, from.count, from.offset, sycl::read_only},
               copy.seen.data());
    });
  }

  void read() {
    auto from = any_view();
    const claim blocks_in_use{nullptr, from};
    const auto choice = below(3);
    if (choice == 0) {
      copy_out(from);
    } else if (choice == 1) {
      const sycl::host_accessor seen{from.buffer, from.count, from.offset, sycl::read_only};
      wrong_ += !std::ranges::equal(seen, from.model());
    } else {
      submit([&](sycl::handler& cgh) {
        cgh.update_host(sycl::accessor{from.buffer, cgh, sycl::read_only});
      });
    }
  }

  void synchronize() {
    const auto status = [&] {
      return latest_.get_info<sycl::info::event::command_execution_status>();
    };
    const auto choice = below(4);
    if (choice == 0) any_queue().wait_and_throw();
    if (choice == 1) latest_ = any_queue().ext_oneapi_submit_barrier();
    if (choice == 2 && status() != sycl::info::event_command_status::submitted) latest_.wait();
    if (choice == 3) {
      latest_.wait_and_throw();
      wrong_ += status() != sycl::info::event_command_status::complete;
    }
  }

  struct pending_copy {
    sycl::event done;
    std::vector<word> seen, expected;
  };

  world& world_;
  std::mt19937 random_;
  sycl::event latest_;
  std::deque<pending_copy> copies_;
  int wrong_ = 0;
};

void check_graphs(unsigned threads, unsigned graphs, int steps) {
  for (unsigned seed = 0; seed < graphs; ++seed) {
    CAPTURE(threads, seed);
    world shared;
    std::vector<std::future<int>> wrong_results;
    wrong_results.reserve(threads);
    for (unsigned thread = 0; thread < threads; ++thread)
      wrong_results.push_back(std::async(std::launch::async, [&, thread] {
        return actor{shared, seed * threads + thread}.run(steps);
      }));
    for (auto& wrong : wrong_results) CHECK(wrong.get() == 0);
    for (auto& each : shared.subjects) {
      each.buffer.reset();
      CHECK(std::ranges::equal(each.memory, each.model));
    }
    for (auto& queue : shared.queues) queue.wait_and_throw();
  }
}

} // namespace

TEST_CASE("The host, OpenCL and Level Zero are all present", "[.all-backends]") {
  std::set<sycl::backend> backends;
  for (const auto& device : sycl::device::get_devices()) backends.insert(device.get_backend());
  backends.erase(sycl::backend::ext_oneapi_native_cpu); // Not every build has it.
  CHECK(backends.size() == 3);
}

TEST_CASE("A random graph gives what its commands give one by one", "[every-device]") {
  check_graphs(1, 10, 400);
}

TEST_CASE("So does a random graph that several threads submit", "[every-device]") {
  check_graphs(4, 10, 400);
}
