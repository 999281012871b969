// Valid uses of ordinary host memory that come close to a breach. Each returns whether its values
// are right, and none is to be reported.
#include <sycl/sycl.hpp>

#include <array>
#include <condition_variable>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <memory>
#include <thread>
#include <vector>

#include <semaphore.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" void append_unchecked(std::vector<int>& values, int next);

constexpr std::size_t count = 16;

/// An in-order queue, and device memory that is filled with sevens.
struct fixture {
  fixture() { q.fill(on_device, 7, count).wait(); }
  fixture(const fixture&) = delete;
  fixture& operator=(const fixture&) = delete;
  ~fixture() { sycl::free(on_device, q); }

  sycl::event host_task(const std::function<void()>& action) {
    return q.submit([&](sycl::handler& h) { h.host_task(action); });
  }

  sycl::queue q{sycl::property::queue::in_order{}};
  int* on_device = sycl::malloc_device<int>(count, q);
};

bool neighbours_and_sources_are_free_to_use(fixture& f) {
  std::array<int, 3> values{1, 2, 3};
  f.q.copy(&values[0], f.on_device + 1, 1);
  f.q.copy(f.on_device, &values[1], 1);
  values[2] += values[0];
  f.q.wait_and_throw();
  return values == std::array{1, 7, 4};
}

bool host_tasks_take_their_turn(fixture& f) {
  std::vector<int> values(count);
  std::promise<void> ready;
  int seen = 0;
  f.host_task([&] {
    ready.get_future().wait();
    values[0] = 1;
  });
  f.q.copy(values.data(), f.on_device, count);
  f.q.copy(f.on_device, values.data(), count);
  sycl::event last = f.host_task([&] { seen = values[0] + values[1]; });
  values[1] = 2; // The copies are held back until the next line.
  ready.set_value();
  while (last.get_info<sycl::info::event::command_execution_status>() !=
         sycl::info::event_command_status::complete)
    std::this_thread::yield();
  return seen == 3;
}

bool a_host_task_signals_by_semaphore(fixture& f) {
  int value = 0;
  sem_t is_there;
  sem_init(&is_there, 0, 0);
  f.q.copy(f.on_device, &value, 1);
  f.host_task([&] { sem_post(&is_there); });
  sem_wait(&is_there);
  const int seen = value;
  f.q.wait();
  return seen == 7;
}

bool a_host_accessor_holds_a_copy_back(fixture& f) {
  sycl::buffer<int> target{1};
  int value = 1;
  {
    const sycl::host_accessor hold{target};
    f.q.submit([&](sycl::handler& h) { h.copy(&value, sycl::accessor{target, h}); });
    value = 2;
  }
  return sycl::host_accessor{target}[0] == value;
}

bool commands_keep_their_memory_alive(fixture& f) {
  {
    const auto staging = std::make_shared<std::vector<int>>(count, 1);
    f.q.copy(staging->data(), f.on_device, count);
    f.host_task([staging] {});
  }
  sycl::buffer<int> target{1};
  f.q.submit(
      [&](sycl::handler& h) { h.copy(std::make_shared<int>(2), sycl::accessor{target, h}); });
  f.q.wait();
  return sycl::host_accessor{target}[0] == 2;
}

bool another_thread_waits(fixture& f) {
  int value = 0;
  std::mutex mutex;
  std::condition_variable changed;
  bool is_there = false;
  std::thread other{[&] {
    f.q.copy(f.on_device, &value, 1).wait();
    const std::scoped_lock lock{mutex};
    is_there = true;
    changed.notify_one();
  }};
  std::unique_lock lock{mutex};
  changed.wait(lock, [&] { return is_there; });
  const int seen = value;
  lock.unlock();
  other.join();
  return seen == 7;
}

bool addresses_come_back_with_other_bounds(fixture& f) {
  bool is_right = true;
  for (const std::size_t bytes : {64U, 1U << 14, 1U << 22})
    for (int round = 0; round < 40; ++round) {
      void* const block = std::realloc(std::malloc(bytes / 2), bytes);
      f.q.memcpy(static_cast<char*>(block) + bytes - 64, f.on_device, 64).wait();
      std::free(block);
      void* const mapped =
          mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      const std::size_t elements = bytes / sizeof(int);
      int* const last = static_cast<int*>(mapped) + elements - 1;
      f.q.copy(f.on_device, last, 1).wait();
      is_right = is_right && *last == 7;
      munmap(mapped, bytes);
    }
  return is_right;
}

/// Code that was compiled without --check does not tell that it has added an element.
bool a_vector_grows_unseen(fixture& f) {
  std::vector<int> values;
  values.reserve(count);
  values.push_back(1);
  append_unchecked(values, 2);
  f.q.copy(values.data(), f.on_device, 2).wait();
  return values.size() == 2;
}

[[gnu::noinline]] void jump_out_of_a_frame(fixture& f, std::jmp_buf& back) {
  int small[2];
  f.q.copy(f.on_device, small, 2).wait();
  std::longjmp(back, 1);
}

[[gnu::noinline]] bool copy_to_a_larger_array(fixture& f) {
  int large[count];
  for (std::size_t first = 0; first < count; ++first)
    f.q.copy(f.on_device, large + first, count - first).wait();
  return large[count - 1] == 7;
}

bool a_frame_is_left_by_a_jump(fixture& f) {
  std::jmp_buf back;
  if (setjmp(back) == 0) jump_out_of_a_frame(f, back);
  return copy_to_a_larger_array(f);
}

bool a_child_process_has_its_own_memory(fixture& f) {
  std::vector<int> values(count);
  f.q.copy(f.on_device, values.data(), count);
  if (fork() == 0) {
    values[0] = 1;
    values = std::vector<int>{};
    std::_Exit(0);
  }
  int status = -1;
  wait(&status);
  f.q.wait();
  return status == 0 && values[0] == 7;
}

bool borrowed_memory_is_used_by_the_rules(fixture& f) {
  std::vector<int> input(count, 1), output(count);
  int first_input = 0;
  {
    sycl::buffer from{input}, to{output};
    f.q.submit([&](sycl::handler& h) { h.copy(sycl::accessor{from, h}, sycl::accessor{to, h}); });
    first_input = input[0]; // The accessor may write it, and does not.
    sycl::host_accessor{to}[0] += 1;
    f.q.submit([&](sycl::handler& h) {
      h.host_task([all = sycl::accessor{to, h, sycl::read_write_host_task}] { all[1] += 2; });
    });
  }
  input[0] = 0;
  return first_input == 1 && output[0] == 2 && output[1] == 3;
}

int main() {
  int position = 0;
  for (const auto use :
       {neighbours_and_sources_are_free_to_use, host_tasks_take_their_turn,
        a_host_task_signals_by_semaphore, a_host_accessor_holds_a_copy_back,
        commands_keep_their_memory_alive, another_thread_waits,
        addresses_come_back_with_other_bounds, a_vector_grows_unseen, a_frame_is_left_by_a_jump,
        a_child_process_has_its_own_memory, borrowed_memory_is_used_by_the_rules}) {
    fixture fresh;
    ++position;
    if (!use(fresh)) std::printf("use %d has wrong values\n", position);
  }
  return 0;
}
