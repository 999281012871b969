// Host memory ends after the copy that reads it, in each way by which that can be known.
#include <sycl/sycl.hpp>

#include <atomic>
#include <memory>
#include <thread>

/// A flag that orders nothing, so that the checker learns nothing from it.
struct flag {
  void raise() { is_raised.store(true, std::memory_order_relaxed); }
  void await() const {
    while (!is_raised.load(std::memory_order_relaxed)) std::this_thread::yield();
  }

  std::atomic<bool> is_raised{false};
};

/// While a host task is unfinished, the checker keeps watching the copies that have run.
struct fixture {
  ~fixture() {
    done.raise();
    q.wait();
    sycl::free(on_device, q);
  }

  template <class Action>
  void host_task(const sycl::event& after, const Action& action) {
    q.submit([&](sycl::handler& h) {
      h.depends_on(after);
      h.host_task(action);
    });
  }
  void linger(const sycl::event& after) {
    host_task(after, [this] { done.await(); });
  }
  sycl::event copy(const int* source) { return q.copy(source, on_device, 1); }
  sycl::event copy_shared(const std::shared_ptr<int>& source, const sycl::event& after) {
    return q.submit([&](sycl::handler& h) {
      h.depends_on(after);
      h.copy(source, sycl::accessor{target, h, sycl::write_only});
    });
  }

  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(1, q);
  sycl::buffer<int> target{1};
  flag done;
};

void release_as_last_owner(std::shared_ptr<int>& memory) {
  while (memory.use_count() > 1) std::this_thread::yield();
  memory.reset();
}

void the_host_has_waited(fixture& f) {
  auto source = std::make_unique<int>(7);
  f.linger({});
  f.copy(source.get()).wait();
  source.reset();
}

void the_copy_has_given_up_its_share(fixture& f) {
  auto source = std::make_shared<int>(7);
  f.linger(f.copy_shared(source, {}));
  release_as_last_owner(source);
}

void a_later_host_task_has_given_up_its_share(fixture& f) {
  auto source = std::make_shared<int>(7);
  f.host_task(f.copy(source.get()), [source] {});
  release_as_last_owner(source);
}

void a_later_copy_is_the_last_owner(fixture& f) {
  flag is_freed;
  int* const pair = new int[2]{7, 7};
  std::shared_ptr<int> second{pair + 1, [&](int*) {
                                delete[] pair;
                                is_freed.raise();
                              }};
  const sycl::event last = f.copy_shared(second, f.copy(pair));
  second.reset();
  f.linger(last);
  is_freed.await();
}

void a_later_host_task_has_a_helper(fixture& f) {
  flag is_freed;
  auto source = std::make_unique<int>(7);
  f.host_task(f.copy(source.get()), [&] {
    std::thread{[&] { source.reset(); }}.join();
    is_freed.raise();
  });
  is_freed.await();
  f.q.wait();
}

int main() {
  for (const auto use : {the_host_has_waited, the_copy_has_given_up_its_share,
                         a_later_host_task_has_given_up_its_share, a_later_copy_is_the_last_owner,
                         a_later_host_task_has_a_helper}) {
    fixture fresh;
    use(fresh);
  }
  return 0;
}
