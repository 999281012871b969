#include "core/memory/storage.hpp"

#include <catch2/catch_test_macros.hpp>

namespace {

using namespace refsycl::core;

const device_memory memories[2]{};
constexpr place host = nullptr, first_device = &memories[0], second_device = &memories[1];

task_ptr pending() { return std::make_shared<task>(); }
void fail(const task_ptr& copy) { release(copy, std::make_exception_ptr(std::exception{})); }

/// Eight bytes that start out on the host.
struct bytes {
  history::interval& settled() {
    all.settle(0, 8);
    history::interval* only = nullptr;
    all.for_each(0, 8, [&](std::size_t, history::interval& part) { only = &part; });
    return *only;
  }

  task_ptr copy_to(place target) {
    auto copy = pending();
    settled().add_copy(target, copy);
    return copy;
  }

  void write_at(place target, bool discards = false) {
    settled().add_write(target, pending(), discards);
  }

  history all{8, true};
};

} // namespace

TEST_CASE_METHOD(bytes, "a failed copy holds nothing, and nor do the writes that rest on it") {
  const auto copy = copy_to(first_device);
  write_at(first_device);
  write_at(first_device);
  CHECK(settled().held_at(host) == nullptr);
  fail(copy);
  CHECK(settled().held_at(first_device) == nullptr);
  CHECK(settled().held_at(host) != nullptr);
}

TEST_CASE_METHOD(bytes, "once a copy has succeeded, a write outdates the other memories for good") {
  const auto copy = copy_to(first_device);
  write_at(first_device);
  release(copy);
  REQUIRE(settled().holders.size() == 1);
  CHECK(settled().holders[0].place == first_device);
  CHECK_FALSE(settled().holders[0].basis);
}

TEST_CASE_METHOD(bytes, "a value that no memory has any more is not replaced by an older one") {
  const auto unconfirmed = copy_to(second_device);
  write_at(second_device);
  const auto back = copy_to(host), onward = copy_to(first_device);
  write_at(first_device);
  const auto home = copy_to(host), over_the_last = copy_to(second_device);
  release(unconfirmed);
  for (const auto& copy : {back, onward, home, over_the_last}) fail(copy);
  REQUIRE(settled().held_at(host) != nullptr);
  CHECK(settled().held_at(host)->basis->failure());

  write_at(host, true);
  CHECK_FALSE(settled().held_at(host)->basis);
}

TEST_CASE("intervals are joined when their users are past, and not before") {
  history all{1000, true};
  task_list users;
  for (std::size_t offset = 0; offset < 1000; offset += 10)
    all.for_each(offset, 10, [&](std::size_t, history::interval& part) {
      users.push_back(pending());
      if (offset % 20 == 0)
        part.add_write(host, users.back(), false);
      else
        part.readers.push_back(users.back());
    });
  all.settle(0, 1000);
  CHECK(all.interval_count() == 100);
  for (const auto& user : users) release(user);
  all.settle(0, 1000);
  CHECK(all.interval_count() == 1);

  all.for_each(0, 10, [](std::size_t, history::interval& part) {
    const auto writer = pending();
    release(writer);
    part.add_write(first_device, writer, true);
  });
  all.settle(0, 1000);
  CHECK(all.interval_count() == 2);
}

TEST_CASE("past readers are let go by the next, though their list has room") {
  task_list readers;
  readers.reserve(16);
  const auto running = pending(), next = pending();
  append_pruning(readers, running);
  const task_list past{pending(), pending(), pending()};
  for (const auto& reader : past) append_pruning(readers, reader);
  for (const auto& reader : past) release(reader);
  append_pruning(readers, next);
  CHECK(readers == task_list{running, next});
}
