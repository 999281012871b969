#include "support/blocking.hpp"
#include "support/child.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <atomic>
#include <iterator>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>

using namespace support;
using std::vector;
using sycl::buffer;

namespace {

/// Constructed before the runtime's first use, so destroyed after the runtime's own statics.
vector<buffer<int>> kept_until_exit;

/// An output iterator whose every write fails.
struct failing_output {
  using iterator_category = std::output_iterator_tag;
  using value_type = int;
  using difference_type = std::ptrdiff_t;
  using pointer = int*;
  using reference = int&;

  int& operator*() const { throw std::runtime_error("no room"); }
  failing_output& operator++() { return *this; }
  failing_output operator++(int) { return *this; }
};

/// Whether a buffer's destructor returns while a command on the buffer is held back.
bool is_destroyed_at_once(std::optional<buffer<int>>& doomed) {
  sycl::queue queue;
  gate held;
  held.hold(queue, *doomed, sycl::read_only_host_task);
  add(queue, *doomed, 10);
  std::atomic<bool> returned = false;
  std::jthread destroyer([&] {
    doomed.reset();
    returned = true;
  });
  for (int attempt = 0; attempt < 200 && !returned; ++attempt) let_others_run();
  const bool in_time = returned;
  held.open();
  destroyer.join();
  queue.wait();
  return in_time;
}

/// Destroys a buffer while a kernel that adds 10 is still held back. Tells whether that waited.
bool add_ten_and_destroy(std::optional<buffer<int>>& doomed) {
  sycl::queue queue;
  gate held;
  held.hold(queue, *doomed, sycl::read_only_host_task);
  add(queue, *doomed, 10);
  const bool waited = blocks_until_open(held, [&] { doomed.reset(); });
  queue.wait();
  return waited;
}

} // namespace

TEST_CASE("only the last handle destroys a buffer", "[clause:buffer-last-handle]") {
  int destination = -1;
  std::optional original = buffer_of({1});
  original->set_final_data(&destination);
  original->get_host_access()[0] = 2;
  std::optional copy = original;
  original.reset();
  CHECK(destination == -1);
  copy.reset();
  CHECK(destination == 2);
}

TEST_CASE("a destructor blocks for a write-back, or for the program's memory",
          "[clause:buffer-destructor-blocks]") {
  int destination = 0;
  const int lent = 1;
  std::optional doomed = buffer_of({1});
  doomed->set_final_data(&destination);
  CHECK(add_ten_and_destroy(doomed));
  doomed.emplace(&lent, sycl::range(1));
  CHECK(add_ten_and_destroy(doomed));
}

TEST_CASE("a failed write-back is an asynchronous error", "[clause:buffer-destruction-error]") {
  const error_log log;
  sycl::queue queue(log.handler());
  {
    buffer<int> data = buffer_of({1});
    data.set_final_data(failing_output());
    add(queue, data, 1);
  }
  queue.wait_and_throw();
  CHECK(log.messages().size() == 1);
}

TEST_CASE("child: a write-back fails with no queue", "[.]") {
  buffer<int> data = buffer_of({1});
  data.set_final_data(failing_output());
  CHECK(++data.get_host_access()[0] == 2);
}

TEST_CASE("child: a write-back fails after its queue", "[.]") {
  buffer<int> data = buffer_of({1});
  data.set_final_data(failing_output());
  sycl::queue queue;
  add(queue, data, 1).wait();
  CHECK(contents(data) == vector{2});
}

TEST_CASE("the last queue of a buffer gets its error", "[clause:buffer-destruction-error-queue]") {
  const error_log early, late;
  sycl::queue first(early.handler()), last(late.handler());
  {
    buffer<int> data = buffer_of({1});
    data.set_final_data(failing_output());
    add(first, data, 1);
    add(last, data, 1);
    data.get_host_access()[0] = 5;
  }
  first.wait_and_throw();
  last.wait_and_throw();
  CHECK(early.messages().empty());
  CHECK(late.messages() == vector<std::string>{"no room"});

  for (const char* const name :
       {"child: a write-back fails with no queue", "child: a write-back fails after its queue"}) {
    const child_result child = run_child(name);
    INFO(child.output);
    CHECK(child.succeeded());
    CHECK(child.output.find("no room") != std::string::npos);
  }
}

TEST_CASE("a host accessor reaches the contents of borrowed memory",
          "[clause:buffer-host-data-unspecified]") {
  sycl::queue queue;
  int lent = 1;
  buffer<int> borrower(&lent, 1);
  add(queue, borrower, 1);
  borrower.get_host_access()[0] *= 10;
  add(queue, borrower, 1);
  CHECK(contents(borrower) == vector{21});
}

TEST_CASE("borrowed memory receives the final contents", "[clause:buffer-write-back]") {
  vector data{1, 2};
  std::optional<buffer<int>> borrower(std::in_place, data.data(), 2);
  add_ten_and_destroy(borrower);
  CHECK(data == vector{11, 12});
  borrower.emplace(data);
  add_ten_and_destroy(borrower);
  CHECK(data == vector{21, 22});
  buffer<int>(data).get_host_access()[0] = 5;
  CHECK(data == vector{5, 22});

  // The contents may be elsewhere by now, as the write-back was off when they were first needed.
  borrower.emplace(data);
  borrower->set_write_back(false);
  borrower->get_host_access()[1] = 6;
  borrower->set_write_back(true);
  borrower.reset();
  CHECK(data == vector{5, 6});
}

TEST_CASE("the destructor waits even for readers", "[clause:buffer-destructor-waits]") {
  sycl::queue queue;
  int value = 1;
  for (const bool from_const : {false, true}) {
    std::optional borrower =
        from_const ? buffer<int>(&std::as_const(value), 1) : buffer<int>(&value, 1);
    gate held;
    const sycl::event reader = held.hold(queue, *borrower, sycl::read_only_host_task);
    CHECK(blocks_until_open(held, [&] { borrower.reset(); }));
    CHECK(is_complete(reader));
  }
}

TEST_CASE("const host data is never changed", "[clause:buffer-const-host-data]") {
  sycl::queue queue;
  vector data{9, 9};
  {
    buffer<int> copy(std::as_const(data).data(), 2);
    add(queue, copy, 1);
    CHECK(contents(copy) == vector{10, 10});
  }
  CHECK(data == vector{9, 9});

  vector<int> destination(2);
  {
    buffer<int> copy(std::as_const(data).data(), 2);
    copy.set_final_data(destination.data());
    add(queue, copy, 1);
  }
  CHECK(destination == vector{10, 10});
}

TEST_CASE("the host may write a buffer of const host data",
          "[clause:buffer-const-host-data-host-write]") {
  int original = 9;
  {
    buffer<int> copy(&std::as_const(original), 1);
    copy.get_host_access()[0] += 5;
    CHECK(contents(copy) == vector{14});
  }
  CHECK(original == 9);
}

TEST_CASE("a buffer of const elements is only read", "[clause:buffer-const-elements]") {
  static constexpr std::array<int, 2> in_read_only_memory{4, 5};
  sycl::queue queue;
  buffer<const int> constants(in_read_only_memory.data(), 2);
  constants.set_write_back(true); // It has no destination, so this has no effect.
  buffer<int> sum(1);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor<const int, 1, sycl::access_mode::read> in(constants, cgh);
    const sycl::accessor out(sum, cgh, sycl::write_only);
    cgh.single_task([=] { out[0] = in[0] + in[1]; });
  });
  CHECK(contents(sum) == vector{9});
  CHECK(contents(constants) == vector{4, 5});
  STATIC_CHECK_FALSE(std::is_constructible_v<sycl::accessor<int>, buffer<const int>&>);
}

TEST_CASE("views keep the original buffer alive", "[clause:sub-buffer-keeps-parent]") {
  vector result(2, 0);
  std::optional parent = buffer_of({1, 2});
  parent->set_final_data(result.data());
  std::optional<buffer<int>> part(std::in_place, *parent, 0, 1);
  std::optional view = parent->reinterpret<unsigned>();
  parent.reset();
  add_ten_and_destroy(part);
  CHECK(result == vector{0, 0});
  view->get_host_access()[1] += 100;
  view.reset();
  CHECK(result == vector{11, 102});

  parent = buffer_of({3, 4});
  parent->set_final_data(result.data());
  part.emplace(*parent, 0, 1);
  parent.reset();
  add_ten_and_destroy(part);
  CHECK(result == vector{13, 4});

  parent.emplace(result);
  part.emplace(*parent, 1, 1);
  parent.reset();
  part->get_host_access()[0] = 5;
  part.reset();
  CHECK(result == vector{13, 5});
}

TEST_CASE("commands keep a destroyed buffer's contents", "[clause:buffer-outlived-by-commands]") {
  sycl::queue queue;
  vector<int> seen(2);
  gate held;
  std::optional doomed = buffer_of({1, 2});
  held.hold(queue, *doomed, sycl::read_only_host_task);
  add(queue, *doomed, 10);
  queue.copy(sycl::accessor(*doomed, sycl::read_only), seen.data());
  blocks_until_open(held, [&] { doomed.reset(); });
  queue.wait();
  CHECK(seen == vector{11, 12});
}

TEST_CASE("a shared pointer that is still held receives the contents",
          "[clause:buffer-shared-ptr-write-back]") {
  const auto value = std::make_shared<int>(1);
  std::optional<buffer<int>> sharer(std::in_place, value, 1);
  CHECK(add_ten_and_destroy(sharer));
  CHECK(*value == 11);
}

TEST_CASE("a buffer shares ownership of its host data", "[clause:buffer-shared-ptr-ownership]") {
  sycl::queue queue;
  auto value = std::make_shared<int>(1);
  const std::weak_ptr<int> watcher = value;
  {
    buffer<int> sharer(value, 1);
    value.reset();
    CHECK_FALSE(watcher.expired());
    add(queue, sharer, 10);
    CHECK(contents(sharer) == vector{11});
  }
  queue.wait();
  CHECK(eventually([&] { return watcher.expired(); }));
}

TEST_CASE("a unique pointer hands its memory over", "[clause:buffer-unique-ptr]") {
  const buffer<int> owner(std::make_unique<int>(-12), sycl::range(1));
  CHECK(contents(owner) == vector{-12});

  static int given = 3;
  static std::atomic<int> releases = 0;
  const auto release = [](int*) { ++releases; };
  {
    const buffer<int> heir(std::unique_ptr<int, void (*)(int*)>(&given, release), sycl::range(1));
    CHECK(contents(heir) == vector{3});
    CHECK(releases == 0);
  }
  CHECK(eventually([] { return releases == 1; }));

  const auto destination = std::make_shared<int>(0);
  std::optional<buffer<int>> redirected(std::in_place, std::make_unique<int>(1), sycl::range(1));
  redirected->set_final_data(std::weak_ptr(destination));
  add_ten_and_destroy(redirected);
  CHECK(*destination == 11);
}

TEST_CASE("a destructor that need not wait does not", "[clause:buffer-destructor-returns-early]") {
  std::optional<buffer<int>> doomed(std::in_place, sycl::range(1));
  doomed->get_host_access()[0] = 1;
  CHECK(is_destroyed_at_once(doomed));
  doomed = buffer_of({1});
  CHECK(is_destroyed_at_once(doomed));
  doomed.emplace(std::make_shared<int>(1), sycl::range(1));
  CHECK(is_destroyed_at_once(doomed));

  const auto kept = std::make_shared<int>(1);
  doomed.emplace(kept, sycl::range(1));
  doomed->set_final_data(nullptr);
  CHECK(is_destroyed_at_once(doomed));
  CHECK(*kept == 1);

  // It has to wait if commands work in that very memory or use its mutex.
  doomed.emplace(kept, sycl::range(1), sycl::property::buffer::use_host_ptr());
  doomed->set_final_data(nullptr);
  CHECK(add_ten_and_destroy(doomed));
  std::mutex mutex;
  doomed.emplace(kept, sycl::range(1), sycl::property::buffer::use_mutex(mutex));
  doomed->set_final_data(nullptr);
  CHECK(add_ten_and_destroy(doomed));

  // Another destination is no removal, even if nothing is written to it.
  sycl::queue queue;
  int unwritten = 0;
  doomed.emplace(kept, sycl::range(1));
  doomed->set_final_data(&unwritten);
  gate held;
  held.hold(queue, *doomed, sycl::read_only_host_task);
  CHECK(blocks_until_open(held, [&] { doomed.reset(); }));
}

TEST_CASE("a destructor with no write-back still waits for what uses the program's memory",
          "[clause:buffer-destructor-blocks][clause:buffer-destructor-waits]") {
  int lent = 1;
  std::optional<buffer<int>> doomed(std::in_place, &lent, sycl::range(1));
  doomed->set_final_data(nullptr);
  CHECK(add_ten_and_destroy(doomed));
}

TEST_CASE("child: buffers outlive main", "[.]") {
  sycl::queue queue;
  static int borrowed = 1;
  kept_until_exit = {buffer_of({1}), buffer<int>(&borrowed, 1)};
  for (buffer<int>& kept : kept_until_exit) {
    add(queue, kept, 1);
    CHECK(contents(kept) == vector{2});
    add(queue, kept, 1).wait();
  }
}

TEST_CASE("a buffer may be destroyed after main", "[clause:buffer-static-lifetime]") {
  const child_result child = run_child("child: buffers outlive main");
  INFO(child.output);
  CHECK(child.succeeded());
}

TEST_CASE("the final data goes to a pointer or an iterator", "[clause:buffer-final-data]") {
  const vector source{1, 2};
  vector<int> through_pointer(2), appended;
  std::optional<buffer<int>> redirected(std::in_place, source.data(), 2);
  redirected->set_final_data(through_pointer.data());
  CHECK(add_ten_and_destroy(redirected));
  CHECK(through_pointer == vector{11, 12});

  redirected = buffer_of({3, 4});
  redirected->set_final_data(std::back_inserter(appended));
  CHECK(add_ten_and_destroy(redirected));
  CHECK(appended == vector{13, 14});
}

TEST_CASE("a buffer that was only read has no final data",
          "[clause:buffer-final-data-needs-write]") {
  int destination = -1;
  {
    buffer<int> unchanged = buffer_of({1});
    unchanged.set_final_data(&destination);
    CHECK(contents(unchanged) == vector{1});
  }
  CHECK(destination == -1);
}

TEST_CASE("a forced write-back needs no writer", "[clause:buffer-write-back-forced]") {
  int destination = -1;
  {
    buffer<int> unchanged = buffer_of({1});
    unchanged.set_final_data(&destination);
    unchanged.set_write_back(true);
  }
  CHECK(destination == 1);
}

TEST_CASE("a weak destination is written while it lives", "[clause:buffer-final-data-weak]") {
  for (const bool expires : {false, true}) {
    int destination = -1;
    std::shared_ptr<int> owner(&destination, [](int*) {});
    std::optional source = buffer_of({1});
    source->set_final_data(std::weak_ptr(owner));
    if (expires) owner.reset();
    add_ten_and_destroy(source);
    CHECK(destination == (expires ? -1 : 11));
  }
}

TEST_CASE("the destination can be removed", "[clause:buffer-final-data-null]") {
  int destination = -1;
  std::optional source = buffer_of({1});
  source->set_final_data(&destination);
  source->set_final_data(nullptr);
  add_ten_and_destroy(source);
  CHECK(destination == -1);

  source = buffer_of({1});
  source->set_final_data(&destination);
  source->set_final_data();
  add_ten_and_destroy(source);
  CHECK(destination == -1);

  source = buffer_of({1});
  source->set_final_data(&destination);
  source->set_final_data(static_cast<int*>(nullptr));
  source->get_host_access()[0] = 2;
  source.reset();
  CHECK(destination == -1);
}

TEST_CASE("write-back is switched off and on", "[clause:buffer-set-write-back]") {
  for (const bool restored : {false, true}) {
    int destination = -1;
    std::optional source = buffer_of({1});
    source->set_final_data(&destination);
    source->set_write_back(false);
    if (restored) source->set_write_back();
    add_ten_and_destroy(source);
    CHECK(destination == (restored ? 11 : -1));
  }
  int original = 1;
  std::optional<buffer<int>> homeless(std::in_place, &std::as_const(original), 1);
  homeless->set_write_back(true);
  add_ten_and_destroy(homeless);
  CHECK(original == 1);
}
