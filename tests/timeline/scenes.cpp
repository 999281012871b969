// The programs whose timelines timeline_test.rb reads. A comment "is NAME" marks a line that
// submits a command of that name, where "kernel" stands for one that has none.

#include <sycl/sycl.hpp>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <latch>
#include <map>
#include <optional>
#include <string>

#include <sys/wait.h>
#include <unistd.h>

class fills;
class doubles;
class line;
class plane;
template <char...>
class odd;

// The members that a program of an earlier release calls.
sycl::event
earlier_memset(sycl::queue&, void*, int, std::size_t,
               sycl::detail::event_span) asm("_ZN4sycl5queue6memsetEPvimNS_6detail10event_spanE");
sycl::event earlier_submit(sycl::queue&, void*, void (*)(void*, sycl::handler&)) asm(
    "_ZN4sycl5queue13submit_erasedEPvPFvS1_RNS_7handlerEE");

namespace {

void expect(bool holds) {
  if (!holds) std::abort();
}

struct count {
  int* total;
  void operator()(auto) const {
    ++sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>{*total};
  }
};

struct sizes {
  static const int undefined = 2;
  unsigned bits : 4 = 2;
  enum { two = 2 };
  operator sycl::range<2>() const { return {1, 2}; }
};

struct derived : sycl::nd_range<1> {
  derived() : nd_range{2, 1} {}
};

void nothing(sycl::handler&) {}

void lines() {
  sycl::queue q{sycl::property::queue::in_order{}};
  int* const p = sycl::malloc_shared<int>(8, q);
  const count f{p};
  const auto task = [=] { p[1] = 1; };
  const auto add = [](sycl::id<1>, auto& sum) { sum += 1; };
  const auto on_host = [](sycl::handler& h) { h.host_task([] {}); };
  const sycl::event e = q.memset(p, 0, 32);                   // is memset
  q.submit(nothing);                                          // is empty command group
  q.submit(on_host, q);                                       // is host task
  q.submit(nothing, {q});                                     // is empty command group
  q.single_task(task);                                        // is kernel
  q.single_task({e, e}, task);                                // is kernel
  q.parallel_for<line>(2, f);                                 // is line
  q.parallel_for<line>({2}, e, f);                            // is line
  q.parallel_for<line>(sycl::range{2}, {e, e}, f);            // is line
  q.parallel_for<line>(sizes::undefined, {}, f);              // is line
  q.parallel_for<line>(sizes{}.bits, f);                      // is line
  q.parallel_for<line>(sizes::two, std::vector{e}, f);        // is line
  q.parallel_for<line>({sycl::id<1>{2}}, f);                  // is line
  q.parallel_for<plane>({1, 2}, f);                           // is plane
  q.parallel_for<plane>(sizes{}, f);                          // is plane
  q.parallel_for<odd<'3'>>({1, 1, 2}, f);                     // is odd<'3'>
  q.parallel_for<odd<'n'>>(sycl::nd_range<1>{2, 1}, f);       // is odd<'n'>
  q.parallel_for<odd<'n'>>(derived{}, e, f);                  // is odd<'n'>
  q.parallel_for<odd<'n'>, 1>(sycl::nd_range<1>{2, 1}, f);    // is odd<'n'>
  q.parallel_for<odd<'n'>, 1>({2, 1}, e, f);                  // is odd<'n'>
  q.parallel_for(2, sycl::reduction(p, sycl::plus<>{}), add); // is kernel
  q.memcpy(p + 2, p, 4, e);                                   // is copy
  q.copy(p, p + 3, 1);                                        // is copy
  q.copy(p, p + 3, {});                                       // is copy
  q.fill(p + 4, 7, 2);                                        // is fill
  q.prefetch(p, 4);                                           // is prefetch
  q.mem_advise(p, 4, 0);                                      // is mem_advise
  q.ext_oneapi_submit_barrier();                              // is barrier
  q.ext_oneapi_submit_barrier({e});                           // is barrier
  sycl::buffer<int> values{2};
  const sycl::accessor all{values};
  int out[2];
  q.fill(all, 1);         // is fill
  q.copy(all, +out);      // is copy
  q.update_host(all);     // is update_host
  q.parallel_for<line>(2, // is line
                       f);
  q.submit([&](sycl::handler& h) { // is host task
    h.host_task([] {});
  });
  q.wait();
  expect(p[0] == 32);
  sycl::free(p, q);
}

void earlier() {
  sycl::queue q;
  auto* const p = sycl::malloc_shared<char>(1, q);
  earlier_memset(q, p, 7, 1, {}).wait();
  earlier_submit(q, nullptr, [](void*, sycl::handler&) {}).wait();
  expect(*p == 7);
  sycl::free(p, q);
}

void double_all(sycl::queue& q, sycl::buffer<int>& values) {
  q.submit([&](sycl::handler& h) {
    const sycl::accessor all{values, h};
    h.parallel_for<doubles>(values.get_range(), [=](sycl::id<1> i) { all[i] *= 2; });
  });
}

void buffers() {
  sycl::queue q;
  std::vector<int> data(256, 1);
  {
    sycl::buffer values{data};
    double_all(q, values);
    q.wait();
    expect(sycl::host_accessor{values, sycl::read_only}[0] == 2);
    double_all(q, values);
  }
  expect(data[0] == 4);
}

void host_copies() {
  const sycl::queue q;
  const int initial[4] = {};
  int last[4];
  sycl::buffer<int> values{initial, 4};
  values.set_final_data(+last);
  sycl::host_accessor{values}[0] = 1;
}

// Each host task ends only once all have begun, so no two can share a row or a thread.
void overlap() {
  sycl::queue q;
  std::latch all_running{3};
  for (int i = 0; i < 3; ++i)
    q.submit([&](sycl::handler& h) { h.host_task([&] { all_running.arrive_and_wait(); }); });
  sycl::buffer<int> one{1}, other{1};
  std::optional<sycl::host_accessor<int>> first{one};
  const sycl::host_accessor second{other};
  first.reset();
  q.wait();
}

void print_clock() {
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now().time_since_epoch();
  std::printf("%lld\n", static_cast<long long>(time.count()));
}

sycl::event fill_one(sycl::queue& q, int* p, const sycl::event& after) {
  return q.single_task<fills>(after, [=] { *p = 1; });
}

// Prints two moments between which the first kernel runs, then the second kernel's own duration.
void times() {
  using namespace sycl::info::event_profiling;
  sycl::queue plain, profiled{sycl::property::queue::enable_profiling{}};
  int* const p = sycl::malloc_device<int>(1, plain);
  std::latch submitted{1};
  const auto gate = plain.submit([&](sycl::handler& h) {
    h.host_task([&] {
      submitted.wait();
      print_clock();
    });
  });
  sycl::event first = fill_one(plain, p, gate);
  submitted.count_down();
  first.wait();
  print_clock();
  const sycl::event second = fill_one(profiled, p, first);
  const auto end = second.get_profiling_info<command_end>();
  std::printf("%lld\n", static_cast<long long>(end - second.get_profiling_info<command_start>()));
  try {
    first.get_profiling_info<command_start>();
  } catch (const sycl::exception& error) {
    if (error.code() == sycl::errc::invalid) std::puts("refused");
  }
  expect(!plain.has_property<sycl::property::queue::enable_profiling>());
  sycl::free(p, plain);
}

// Destroyed after the runtime's handler for exit, since it is made before the first queue.
int late_result = 0;
std::optional<sycl::buffer<int>> late;

void pending() {
  static sycl::queue q{[](const sycl::exception_list&) {}};
  static sycl::buffer<int> values{4};
  q.submit([](sycl::handler& h) { h.host_task([] { throw 1; }); });
  q.fill(sycl::accessor{values}, 1);
  double_all(q, values);
  late.emplace(1).set_final_data(&late_result);
  sycl::host_accessor{*late}[0] = 1;

  static auto* const held = new sycl::buffer<int>{1};
  [[maybe_unused]] static auto* const for_ever = new sycl::host_accessor{*held};
  static auto* const stuck = new sycl::queue;
  stuck->fill(sycl::accessor{*held}, 1);
  expect(chdir("/") == 0);
}

void in_child(void (*scene)()) {
  const pid_t child = fork();
  if (child == 0) {
    scene();
    std::exit(0);
  }
  int status = -1;
  expect(waitpid(child, &status, 0) == child && status == 0);
}

// One child comes before the first use of SYCL, and one after.
void forks() {
  in_child([] { sycl::queue{}.ext_oneapi_submit_barrier().wait(); });
  sycl::queue{}.submit(nothing).wait();
  in_child([] {});
}

void text() {
  sycl::queue q;
  q.single_task<odd<'"', '\\', '&'>>([] {});
  q.submit(nothing, sycl::detail::call_site::here("\"a\\n\xff\n&lt;\xc3\xa9\xed\xa0\x80\xe2", 7));
}

} // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> scenes{{"lines", lines},     {"earlier", earlier},
                                                 {"buffers", buffers}, {"host_copies", host_copies},
                                                 {"overlap", overlap}, {"times", times},
                                                 {"pending", pending}, {"forks", forks},
                                                 {"text", text}};
  expect(argc == 2);
  scenes.at(argv[1])();
}
