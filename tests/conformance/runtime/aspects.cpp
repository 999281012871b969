// What the aspects and the floating-point capabilities of a device promise.

#include "support/aspects.hpp"
#include "support/device_data.hpp"
#include "support/lists.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <set>

using namespace support;
using std::vector;
using sycl::aspect;
namespace info = sycl::info;
namespace ask = sycl::info::device;

namespace {

template <typename Descriptor>
auto get() {
  return sycl::device().get_info<Descriptor>();
}

bool has(aspect wanted) { return sycl::device().has(wanted); }

template <std::size_t... Index>
void check_traits(std::index_sequence<Index...>) {
  const auto check = [](aspect tested, bool any, bool all) {
    CAPTURE(tested);
    CHECK((has(tested) ? any : !all));
  };
  (check(core_aspects[Index], sycl::any_device_has_v<core_aspects[Index]>,
         sycl::all_devices_have_v<core_aspects[Index]>),
   ...);
}

class incrementing;

sycl::event increment(sycl::queue& queue, int* number) {
  return queue.single_task<incrementing>([=] { ++*number; });
}

/// The host and a kernel each add `count` to a number, at the same time.
void add_from_both_sides(sycl::queue& queue, int* number, int count) {
  queue.single_task([=] {
    const sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::system> shared(
        *number);
    for (int step = 0; step < count; ++step) ++shared;
  });
  for (int step = 0; step < count; ++step) ++std::atomic_ref(*number);
  queue.wait();
}

} // namespace

TEST_CASE("has agrees with the list of aspects", "[clause:aspect-list]") {
  for (const aspect tested : core_aspects)
    CHECK(has(tested) == contains(get<ask::aspects>(), tested));
}

TEST_CASE("a device has one type", "[clause:aspect-device-type]") {
  const info::device_type type = get<ask::device_type>();
  CHECK(has(aspect::cpu) + has(aspect::gpu) + has(aspect::accelerator) + has(aspect::custom) == 1);
  CHECK(has(aspect::cpu) == (type == info::device_type::cpu));
  CHECK(has(aspect::gpu) == (type == info::device_type::gpu));
  CHECK(has(aspect::accelerator) == (type == info::device_type::accelerator));
  CHECK(has(aspect::custom) == (type == info::device_type::custom));
  CHECK(sycl::device().is_cpu() == has(aspect::cpu));
  CHECK(sycl::device().is_gpu() == has(aspect::gpu));
  CHECK(sycl::device().is_accelerator() == has(aspect::accelerator));
}

TEST_CASE("a custom device runs no kernel of the program", "[clause:aspect-custom]") {
  const vector<sycl::device> devices = sycl::device::get_devices();
  const auto found = std::ranges::find_if(
      devices, [](const sycl::device& device) { return device.has(aspect::custom); });
  if (found == devices.end()) SKIP("there is no custom device");
  CHECK_FALSE(sycl::is_compatible<incrementing>(*found));
}

TEST_CASE("a stronger aspect brings the weaker one", "[clause:aspect-implications]") {
  CHECK(has(aspect::online_linker) <= has(aspect::online_compiler));
  CHECK(has(aspect::usm_atomic_host_allocations) <= has(aspect::usm_host_allocations));
  CHECK(has(aspect::usm_atomic_shared_allocations) <= has(aspect::usm_shared_allocations));
}

TEST_CASE("the device does not contradict the aspect traits", "[clause:aspect-traits]") {
  check_traits(std::make_index_sequence<core_aspects.size()>());
}

TEST_CASE("the aspect traits derive from the two constants", "[clause:aspect-traits]") {
  using any = sycl::any_device_has<aspect::fp16>;
  using all = sycl::all_devices_have<aspect::fp16>;
  STATIC_CHECK(std::is_base_of_v<std::bool_constant<sycl::any_device_has_v<aspect::fp16>>, any>);
  STATIC_CHECK(std::is_base_of_v<std::bool_constant<sycl::all_devices_have_v<aspect::fp16>>, all>);
  sycl::queue queue;
  const auto both = [] { return 2 * int{any::value} + int{all::value}; };
  CHECK(on_device(queue, both) == both());
}

TEST_CASE("a kernel uses the types that the aspects allow", "[clause:aspect-kernel-features]") {
  sycl::queue queue;
  const float three = 3;
  if (has(aspect::fp16))
    CHECK(on_device(queue, [=] { return float(sycl::half(three) * sycl::half(three)); }) == 9);
  if (has(aspect::fp64)) CHECK(on_device(queue, [=] { return three + 0x1p-40; }) == 3 + 0x1p-40);
  device_array<std::int64_t> wide(queue, 1, 0xffff'ffff);
  if (has(aspect::atomic64))
    queue.single_task([number = wide.data()] {
      ++sycl::atomic_ref<std::int64_t, sycl::memory_order::relaxed, sycl::memory_scope::work_group>(
          *number);
    });
  CHECK(wide.read() == vector{std::int64_t{0xffff'ffff} + has(aspect::atomic64)});
}

TEST_CASE("a kernel writes an image where the aspect allows", "[clause:aspect-kernel-features]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), image);
  sycl::int4 pixel(0);
  {
    sycl::unsampled_image<1> image(&pixel, sycl::image_format::r32b32g32a32_sint, sycl::range(1));
    queue.submit([&](sycl::handler& cgh) {
      const sycl::unsampled_image_accessor<sycl::int4, 1, sycl::access_mode::write> out(image, cgh);
      cgh.single_task([=] { out.write(0, sycl::int4(7)); });
    });
  }
  CHECK(pixel[0] == 7);
}

TEST_CASE("the runtime compiles, links and profiles where the aspects allow",
          "[clause:aspect-runtime-features]") {
  const sycl::device device;
  const sycl::context context(device);
  const sycl::kernel_id id = sycl::get_kernel_id<incrementing>();
  constexpr auto input = sycl::bundle_state::input;
  if (has(aspect::online_compiler) && sycl::has_kernel_bundle<input>(context, {id})) {
    const auto source = sycl::get_kernel_bundle<input>(context, {id});
    CHECK(sycl::build(source).has_kernel(id));
    const auto object = sycl::compile(source);
    CHECK(object.has_kernel(id));
    if (has(aspect::online_linker)) CHECK(sycl::link(object).has_kernel(id));
  }
  SKIP_UNLESS_ASPECT(device, queue_profiling);
  sycl::queue queue(device, sycl::property::queue::enable_profiling());
  device_array<int> number(queue, 1);
  CHECK_NOTHROW(
      increment(queue, number.data()).get_profiling_info<info::event_profiling::command_end>());
}

TEST_CASE("a kernel reaches the memory that the aspects allow", "[clause:aspect-usm]") {
  sycl::queue queue;
  if (has(aspect::usm_device_allocations)) {
    device_array<int> number(queue, 1, 1);
    increment(queue, number.data());
    CHECK(number.read() == vector{2});
  }
  const auto check = [&](sycl::usm::alloc kind, aspect plain, aspect atomic) {
    CAPTURE(kind);
    if (!has(plain)) return;
    int* const number = sycl::malloc<int>(1, queue, kind);
    REQUIRE(number != nullptr);
    *number = 1;
    increment(queue, number).wait();
    CHECK(*number == 2);
    if (has(atomic) &&
        contains(get<ask::atomic_memory_scope_capabilities>(), sycl::memory_scope::system)) {
      add_from_both_sides(queue, number, 100'000);
      CHECK(*number == 200'002);
    }
    sycl::free(number, queue);
  };
  check(sycl::usm::alloc::host, aspect::usm_host_allocations, aspect::usm_atomic_host_allocations);
  check(sycl::usm::alloc::shared, aspect::usm_shared_allocations,
        aspect::usm_atomic_shared_allocations);
  if (has(aspect::usm_system_allocations)) {
    const auto number = std::make_unique<int>(1);
    increment(queue, number.get()).wait();
    CHECK(*number == 2);
  }
}

TEST_CASE("float behaves as its capabilities say", "[clause:device-fp-config-values]") {
  struct results {
    float subnormal, overflow, invalid, tie_down, tie_up, fused, third, root;
    float towards_zero, upwards, downwards;
  };
  sycl::queue queue;
  const float one = 1;
  const results seen = on_device(queue, [=] {
    const float smallest = one * std::numeric_limits<float>::min(), step = 0x1p-23F;
    const float overflow = (one + one) * std::numeric_limits<float>::max();
    const sycl::vec<int, 2> odd(static_cast<int>(one) + 0x1000002, -0x1000001); // No floats.
    return results{smallest * 0.5F,
                   overflow,
                   overflow * (one - 1),
                   one + step / 2,
                   (one + step) + step / 2,
                   sycl::fma(one + step, one - step, -one),
                   one / 3,
                   sycl::sqrt(one + one),
                   odd.convert<float, sycl::rounding_mode::rtz>()[0],
                   (-odd).convert<float, sycl::rounding_mode::rtp>()[1],
                   odd.convert<float, sycl::rounding_mode::rtn>()[0]};
  });
  using config = info::fp_config;
  const auto claims = [](config fact) { return contains(get<ask::single_fp_config>(), fact); };
  if (claims(config::denorm)) CHECK(seen.subnormal == 0x1p-127F);
  if (claims(config::inf_nan)) CHECK((std::isinf(seen.overflow) && std::isnan(seen.invalid)));
  if (claims(config::round_to_nearest)) CHECK((seen.tie_down == 1 && seen.tie_up == 1 + 0x1p-22F));
  if (claims(config::round_to_zero)) CHECK(seen.towards_zero == 0x1000002p0F);
  if (claims(config::round_to_inf))
    CHECK((seen.upwards == 0x1000002p0F && seen.downwards == 0x1000002p0F));
  if (claims(config::fma)) CHECK(seen.fused == -0x1p-46F);
  if (claims(config::correctly_rounded_divide_sqrt))
    CHECK((seen.third == 0x1.555556p-2F && seen.root == 0x1.6a09e6p0F));
  const std::set all{config::denorm,
                     config::inf_nan,
                     config::round_to_nearest,
                     config::round_to_zero,
                     config::round_to_inf,
                     config::fma,
                     config::correctly_rounded_divide_sqrt,
                     config::soft_float};
  CHECK(all.size() == 8);
}
