// sycl_ext_oneapi_device_global. A variable lasts as long as the program, so each test has its own.

#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <array>

namespace next = sycl::ext::oneapi::experimental;
using next::device_global;

namespace {

struct point {
  int x, y;
};

device_global<int> counter{40};
device_global<int[3]> row{1, 2};
device_global<point> corner{3, 4};
device_global<point*> marker;
device_global<const int> setting{1};
device_global<short[2][3]> table;
device_global<int> per_context{7};
device_global<int, decltype(next::properties{next::device_image_scope, next::host_access_read})>
    described{9};

template <class T, class Properties>
int value_of(sycl::queue& queue, const device_global<T, Properties>& variable) {
  int value = -1;
  queue.copy(variable, &value).wait();
  return value;
}

} // namespace

TEST_CASE("A device_global keeps its value from one kernel to the next",
          "[clause:device-global-macro][clause:device-global-in-kernels]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_DEVICE_GLOBAL == 1);
  sycl::queue queue, other{queue.get_context(), queue.get_device()};
  const auto count = [] { return counter += setting; };
  CHECK(support::on_device(queue, count) == 41);
  const int step = 10;
  queue.copy(&step, setting).wait();
  CHECK(support::on_device(other, count) == 51);
  CHECK(value_of(queue, counter) == 51);
}

TEST_CASE("A kernel finds the initial value of a device_global, and reaches it in each way",
          "[clause:device-global-initial-value][clause:device-global-access]") {
  STATIC_CHECK(std::is_same_v<decltype(table)::element_type, short[3]>);
  sycl::queue queue;
  const auto seen = support::on_device(queue, [] {
    const int was_null = marker.get() == nullptr, last = std::as_const(row)[2];
    marker = &corner.get();
    marker->x += row[0];
    point& same = corner;
    corner.get_multi_ptr<sycl::access::decorated::no>()->y += row[1];
    return std::array{was_null, last, same.x, std::as_const(corner).get().y};
  });
  CHECK(seen == std::array{1, 0, 4, 6});
}

TEST_CASE("Each context has its own instance, except on the host device",
          "[clause:device-global-instances]") {
  const sycl::device device;
  sycl::queue first{sycl::context{device}, device}, second{sycl::context{device}, device};
  const int changed = 8;
  first.copy(&changed, per_context).wait();
  CHECK(value_of(first, per_context) == 8);
  CHECK(value_of(second, per_context) ==
        (device.get_backend() == sycl::backend::ext_refsycl_host ? 8 : 7));
}

TEST_CASE("A device_global tells its properties", "[clause:device-global-properties]") {
  STATIC_CHECK(described.has_property<next::device_image_scope_key>());
  STATIC_CHECK(described.get_property<next::host_access_key>().value ==
               next::host_access_enum::read);
  STATIC_CHECK(!counter.has_property<next::host_access_key>());
  sycl::queue queue;
  CHECK(value_of(queue, described) == 9);
}

TEST_CASE("copy counts the elements of a device_global, and memcpy its bytes",
          "[clause:device-global-copy]") {
  using six = std::array<short, 6>;
  sycl::queue queue;
  const six source{1, 2, 3, 4, 5, 6};
  six seen{};
  queue.copy(source.data(), table).wait();
  queue.copy(&source[4], table, 2, 1).wait();
  queue.memcpy(table, source.data(), 2, 10).wait();
  queue.memcpy(seen.data(), table).wait();
  CHECK(seen == six{1, 5, 6, 4, 5, 1});

  seen = {};
  support::gate held;
  const sycl::event waiting = queue.copy(table, seen.data(), 2, 2, held.hold(queue));
  CHECK(support::stays_pending(waiting));
  held.open();
  queue.submit([&](sycl::handler& group) { group.memcpy(&seen[5], table, 2, 8); });
  queue.wait();
  CHECK(seen == six{6, 4, 0, 0, 0, 5});
}

TEST_CASE("A copy stays within its device_global", "[clause:device-global-copy-bounds]") {
  sycl::queue queue;
  std::array<short, 8> room{};
  CHECK_NOTHROW(queue.copy(table, room.data(), 1, 5).wait());
  CHECK_ERRC(invalid, queue.copy(table, room.data(), 2, 5));
  CHECK_ERRC(invalid, queue.copy(room.data(), table, 7));
  CHECK_ERRC(invalid, queue.memcpy(table, room.data(), 1, 12));
  CHECK_ERRC(invalid, queue.memcpy(room.data(), table, 2, SIZE_MAX));
}
