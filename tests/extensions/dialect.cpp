// sycl_ext_refsycl_dialect. What concerns the compiler's options is in tests/compiler/building.cpp.

#include "support/commands.hpp"
#include "support/complex_functions.hpp"
#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <cstring>
#include <sstream>
#include <utility>

#include <unistd.h>

namespace oneapi = sycl::ext::oneapi;
namespace next = oneapi::experimental;
using support::device_array;

namespace {

/// Has a destructor on the host only, as a handle that counts its references may.
struct counted {
  int value;
#ifndef __SYCL_DEVICE_ONLY__
  ~counted() {} // NOLINT(modernize-use-equals-default)
#endif
};

class by_reference;

} // namespace

TEST_CASE("The dialect has its macros", "[clause:dialect-macro][clause:dialect-unnamed-lambda]") {
  STATIC_CHECK(SYCL_EXT_REFSYCL_DIALECT == 1);
  STATIC_CHECK(__SYCL_UNNAMED_LAMBDA__ == 1);
}

TEST_CASE("A kernel takes its item by reference, and finds it by the older names",
          "[clause:dialect-reference-parameter][clause:dialect-older-queries]"
          "[clause:dialect-copyable-on-device]") {
  sycl::queue queue;
  device_array<int> seen(queue, 4);
  const counted base{10};
  queue.parallel_for<by_reference>(
      sycl::nd_range<1>{4, 2}, [base, to = seen.data()](sycl::nd_item<1>& item) {
        if (next::this_nd_item<1>() == item && next::this_group<1>() == item.get_group() &&
            next::this_sub_group() == item.get_sub_group())
          to[item.get_global_id(0)] = base.value + static_cast<int>(item.get_group(0));
      });
  CHECK(seen.read() == std::vector{10, 10, 11, 11});
}

TEST_CASE("A reducer has a postfix increment, and may be of a pair",
          "[clause:dialect-reducer-increment][clause:dialect-reduction-types]") {
  using pair = std::pair<int, int>;
  STATIC_CHECK(!std::is_trivially_copyable_v<pair>);
  sycl::queue queue;
  sycl::buffer<pair> least{1};
  sycl::host_accessor{least}[0] = {99, 0};
  device_array<int> count(queue, 1);
  queue.submit([&](sycl::handler& group) {
    group.parallel_for(sycl::range{20}, sycl::reduction(count.data(), sycl::plus<>{}),
                       sycl::reduction(least, group, [](pair a, pair b) { return b < a ? b : a; }),
                       [](sycl::id<1> at, auto& counter, auto& smallest) {
                         const int i = static_cast<int>(at);
                         counter++;
                         smallest.combine({(i - 13) * (i - 13) + 2, i});
                       });
  });
  CHECK(count.read().front() == 20);
  CHECK(sycl::host_accessor{least}[0] == pair{2, 13});
}

TEST_CASE("The vendors' spellings of attributes bind a launch", "[clause:dialect-attributes]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
#ifdef __REFSYCL_DEVICE_COMPILER__
  sycl::queue queue;
  const sycl::nd_range<1> six{6, 6};
  CHECK_ERRC(kernel_not_supported,
             queue.parallel_for(six, [](sycl::nd_item<1>) [[intel::reqd_sub_group_size(3)]] {}));
  CHECK_ERRC(nd_range,
             queue.parallel_for(six, [](sycl::nd_item<1>) [[cl::reqd_work_group_size(2)]] {}));
#endif
}

TEST_CASE("Kernels call the C library", "[clause:dialect-library-functions]") {
  const auto compute = [x = 0.75F, text = std::array{'a', 'b', 'c', '\0'}] {
    using namespace std;
    int exponent = 0, quotient = 0;
    float whole = 0;
    const float y = x + 2;
    // clang-format off
    return array{acos(x), acosh(y), asin(x), asinh(x), atan(x), atan2(x, y), atanh(x), cbrt(x),
                 ceil(y), copysign(x, -y), cos(x), cosh(x), erf(x), erfc(x), exp(x), exp2(x),
                 expm1(x), fabs(-x), fdim(y, x), floor(y), fma(x, y, y), fmax(x, y), fmin(x, y),
                 fmod(y, x), frexp(y, &exponent), hypot(x, y), float(ilogb(y)), ldexp(x, exponent),
                 lgamma(y), log(x), log10(x), log1p(x), log2(x), logb(y), float(lrint(y)),
                 float(lround(y)), modf(y, &whole), nextafter(x, y), pow(x, y), remainder(y, x),
                 remquo(y, x, &quotient), rint(y), round(y), scalbn(x, 3), sin(x), sinh(x), sqrt(x),
                 tan(x), tanh(x), tgamma(y), trunc(y), whole, float(quotient),
                 float(strlen(text.data())), float(memcmp(text.data(), "abd", 3) < 0)};
    // clang-format on
  };
  sycl::queue queue;
  const auto seen = support::on_device(queue, compute), expected = compute();
  for (std::size_t i = 0; i < seen.size(); ++i) {
    CAPTURE(i, seen[i], expected[i]);
    CHECK(std::abs(seen[i] - expected[i]) <= 1e-5F * std::abs(expected[i]));
  }
}

// tests/compiler/complex.cpp has more points, and double.
TEST_CASE("Kernels call the functions of <complex>", "[clause:dialect-complex-functions]") {
  std::vector<std::complex<float>> points;
  for (const float x : {-2.0F, -0.5F, -0.0F, 0.0F, 0.5F, 2.0F})
    for (const float y : {-2.0F, -0.0F, 0.0F, 0.75F, 2.0F}) points.emplace_back(x, y);
  sycl::queue queue;
  const device_array<std::complex<float>> in(queue, points);
  device_array<support::complex_results<float>> out(queue, points.size());
  queue.single_task([count = points.size(), from = in.data(), to = out.data()] {
    for (std::size_t i = 0; i < count; ++i) to[i] = support::complex_functions_of(from[i]);
  });
  const auto seen = out.read();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto exact = support::complex_functions_of<long double>(points[i]);
    for (std::size_t f = 0; f < exact.size(); ++f) {
      CAPTURE(support::complex_function_names[f], points[i], seen[i][f]);
      CHECK(support::complex_error(seen[i][f], exact[f]) <= 4);
    }
  }
}

TEST_CASE("A back end prints as its enumerator, also one that is absent",
          "[clause:dialect-backend-output][clause:dialect-absent-backends]") {
  using enum sycl::backend;
  std::ostringstream text;
  for (const auto each : {ext_refsycl_host, opencl, ext_oneapi_level_zero, ext_oneapi_native_cpu,
                          ext_oneapi_cuda, ext_oneapi_hip})
    text << each << ' ';
  CHECK(text.str() == "ext_refsycl_host opencl ext_oneapi_level_zero ext_oneapi_native_cpu "
                      "ext_oneapi_cuda ext_oneapi_hip ");
  STATIC_CHECK(!sycl::is_backend_active<ext_oneapi_hip>::value);
  for (const sycl::platform& each : sycl::platform::get_platforms())
    CHECK(each.get_backend() != ext_oneapi_hip);
#if defined(SYCL_EXT_ONEAPI_BACKEND_CUDA) || defined(SYCL_EXT_ONEAPI_BACKEND_HIP)
  FAIL("an absent back end has its macro");
#endif
}

TEST_CASE("Braces narrow a number into a vec of one element", "[clause:dialect-vec-narrowing]") {
  const auto narrowed = [](double number) { return sycl::vec<int, 1>{number}[0]; };
  CHECK(narrowed(-2.75) == -2);
}

TEST_CASE("Types and function objects have their older names",
          "[clause:dialect-scalar-aliases][clause:dialect-function-objects]") {
  using std::is_same_v, std::tuple;
  STATIC_CHECK(is_same_v<tuple<sycl::schar, sycl::uchar, sycl::ushort, sycl::uint, sycl::ulong,
                               sycl::longlong, sycl::ulonglong>,
                         tuple<signed char, unsigned char, unsigned short, unsigned, unsigned long,
                               long long, unsigned long long>>);
  STATIC_CHECK(
      is_same_v<tuple<oneapi::plus<>, oneapi::multiplies<int>, oneapi::bit_and<>, oneapi::bit_or<>,
                      oneapi::bit_xor<>, oneapi::minimum<float>, oneapi::maximum<>>,
                tuple<sycl::plus<>, sycl::multiplies<int>, sycl::bit_and<>, sycl::bit_or<>,
                      sycl::bit_xor<>, sycl::minimum<float>, sycl::maximum<>>>);
}

TEST_CASE("The vendor's descriptors agree with those of Khronos",
          "[clause:dialect-device-queries]") {
  namespace khr = sycl::khr::info::device;
  const sycl::device device;
  CHECK(device.get_info<oneapi::info::device::num_compute_units>() ==
        device.get_info<sycl::info::device::max_compute_units>());
  CHECK(device.get_info<next::info::device::max_work_groups<3>>() ==
        sycl::id<3>{device.get_info<khr::max_work_group_range<3>>()});
  CHECK(device.get_info<next::info::device::max_global_work_groups>() ==
        device.get_info<khr::max_work_group_range_size>());
  CHECK(device.get_info<sycl::info::device::reference_count>() == 1);
}

TEST_CASE("Only Level Zero and CUDA tell the clock rate of their memory",
          "[clause:dialect-memory-clock]") {
  const sycl::device device;
  const auto rate = device.get_info<sycl::ext::intel::info::device::memory_clock_rate>();
  if (device.get_backend() == sycl::backend::ext_oneapi_cuda)
    CHECK(rate > 0);
  else if (device.get_backend() != sycl::backend::ext_oneapi_level_zero)
    CHECK(rate == 0);
  else if (std::getenv("ZE_ENABLE_ALT_DRIVERS") != nullptr)
    CHECK(rate == 1600); // What the software driver says.
  else
    SKIP("the rate of this driver is not known");
}

TEST_CASE("A compute unit has room for a work-group that fits",
          "[clause:dialect-resident-groups]") {
  using most = next::info::kernel_queue_specific::max_num_work_groups;
  namespace info = sycl::info::device;
  const sycl::queue queue;
  const sycl::device device = queue.get_device();
  const sycl::kernel_id id = sycl::get_kernel_id<by_reference>();
  const sycl::kernel kernel =
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(), {id})
          .get_kernel(id);
  CHECK(kernel.ext_oneapi_get_info<most>(queue, 2, 64) ==
        device.get_info<info::max_compute_units>());
  CHECK(kernel.ext_oneapi_get_info<most>(queue, 2, device.get_info<info::local_mem_size>() + 1) ==
        0);
  CHECK(kernel.ext_oneapi_get_info<most>(
            queue, sycl::range<2>{2, device.get_info<info::max_work_group_size>()}, 0) == 0);
}

TEST_CASE("The devices of this process tell their free memory", "[clause:dialect-free-memory]") {
  using sycl::ext::intel::info::device::free_memory;
  const sycl::device device;
  if (device.get_backend() == sycl::backend::ext_oneapi_cuda) {
    CHECK(device.get_info<free_memory>() < device.get_info<sycl::info::device::global_mem_size>());
    return;
  }
  const bool tells = device.get_backend() == sycl::backend::ext_refsycl_host ||
                     device.get_backend() == sycl::backend::ext_oneapi_native_cpu;
  REQUIRE(device.has(sycl::aspect::ext_intel_free_memory) == tells);
  if (tells) {
    const std::uint64_t page = sysconf(_SC_PAGESIZE), bytes = device.get_info<free_memory>();
    CHECK(bytes % page == 0);
    CHECK(bytes > 0);
    CHECK(bytes < page * sysconf(_SC_PHYS_PAGES));
  } else {
    CHECK_ERRC(feature_not_supported, device.get_info<free_memory>());
  }
}

TEST_CASE("A queue that may discard its events keeps them", "[clause:dialect-discard-events]") {
  using oneapi::property::queue::discard_events;
  sycl::queue queue{discard_events{}};
  CHECK(queue.has_property<discard_events>());
  support::gate held;
  const sycl::event task = held.hold(queue);
  CHECK(support::stays_pending(task));
  held.open();
  CHECK(support::completes(task));
}

TEST_CASE("What converts to an event stands for it", "[clause:dialect-event-conversion]") {
  struct wrapper {
    sycl::event event;
    operator sycl::event() const { return event; }
  };
  sycl::queue queue;
  device_array<int> data(queue, 2);
  support::gate held;
  const wrapper before{held.hold(queue)};
  CHECK(support::stays_pending(queue.fill(data.data(), 1, 1, before)));
  CHECK(support::stays_pending(queue.submit([&](sycl::handler& group) {
    group.depends_on(before);
    group.fill(data.data() + 1, 2, 1);
  })));
  held.open();
  CHECK(data.read() == std::vector{1, 2});
}

TEST_CASE("A list of properties tells what it holds", "[clause:dialect-properties]") {
  constexpr next::properties list{next::full_group, next::alignment<16>};
  STATIC_CHECK(list.has_property<next::full_group_key>());
  STATIC_CHECK(!list.has_property<next::data_placement_key>());
  STATIC_CHECK(list.get_property<next::alignment_key>().value == 16);
  STATIC_CHECK(std::is_same_v<decltype(next::properties{}), next::empty_properties_t>);
}
