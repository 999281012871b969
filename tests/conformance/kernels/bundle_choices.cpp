// What RefSYCL does with bundles where SYCL leaves it open.

#include "bundle_fixture.hpp"
#include "support/device_compiler.hpp"

#include <catch2/catch_test_macros.hpp>

#include <string>

struct decorated {
  [[sycl::device_has(sycl::aspect::usm_device_allocations, sycl::aspect::queue_profiling),
    sycl::work_group_size_hint(4, 2), sycl::reqd_work_group_size(2, 4)]] void
  operator()(sycl::nd_item<2>) const {}
};

struct deep {
  [[sycl::reqd_sub_group_size(8), sycl::work_group_size_hint(4, 3, 2),
    sycl::reqd_work_group_size(2, 4, 8)]] void
  operator()(sycl::nd_item<3>) const {}
};

constexpr sycl::specialization_id<int> wanted(1);

struct reading {
  void operator()(sycl::kernel_handler constants) const {
    *out = constants.get_specialization_constant<wanted>();
  }
  int* out;
};

struct not_reading {
  void operator()(sycl::kernel_handler /*constants*/) const {}
};

/// It indexes an array by numbers that the compiler cannot know, so the array stays in memory.
struct hoarding {
  [[sycl::work_group_size_hint(4)]] void operator()(sycl::nd_item<1> /*item*/) const {
    int hoard[1000];
    for (int i = 0; i < 1000; ++i) hoard[i] = data[i];
    hoard[data[0]] = 0;
    data[0] = hoard[data[1]];
  }
  int* data;
};

/// Defines the kernels. No test calls it.
void define_more(sycl::queue& queue) { // NOLINT(misc-use-internal-linkage): it must be emitted.
  queue.parallel_for(sycl::nd_range<2>({2, 4}, {2, 4}), decorated{});
  queue.parallel_for(sycl::nd_range<3>({2, 4, 8}, {2, 4, 8}), deep{});
  queue.parallel_for(sycl::nd_range<1>(1, 1), hoarding{nullptr});
  queue.submit([](sycl::handler& group) { group.single_task(reading{nullptr}); });
  queue.submit([](sycl::handler& group) { group.single_task(not_reading{}); });
}

TEST_CASE_METHOD(bundle_fixture, "Each kernel has an image of its own in every state",
                 "[clause:bundle-image-per-kernel]") {
  const auto check = [&]<bundle_state State>() {
    const auto bundle = bundle_of<State>({mark_id});
    CHECK(images_of(bundle).size() == 1);
    CHECK(bundle.get_kernel_ids() == ids{mark_id});
    CHECK(images_of(bundle) == images_of(bundle_of<State>({mark_id})));
    CHECK(*bundle.begin() != *bundle_of<State>({idle_id}).begin());
  };
  check.operator()<bundle_state::executable>();
  if (device.has(sycl::aspect::online_compiler)) check.operator()<bundle_state::input>();
  if (device.has(sycl::aspect::online_linker)) check.operator()<bundle_state::object>();
}

TEST_CASE("An identifier's name is that of its type, and outlives it",
          "[clause:kernel-id-spelling]") {
  const char* const name = sycl::get_kernel_id<mark>().get_name();
  CHECK(std::string{name} == "mark");
}

TEST_CASE("No device has built-in kernels", "[clause:kernel-built-in-none]") {
  CHECK(sycl::device{}.get_info<sycl::info::device::built_in_kernel_ids>().empty());
}

TEST_CASE("Joining no bundles gives an empty one", "[clause:bundle-join-nothing]") {
  CHECK(sycl::join(std::vector<executable>{}).empty());
}

TEST_CASE_METHOD(bundle_fixture, "A kernel's attributes are reported in a fixed form",
                 "[clause:kernel-info-attribute-format]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const sycl::kernel kernel = bundle_of({sycl::get_kernel_id<decorated>()}).get_kernel<decorated>();
  CHECK(kernel.get_info<sycl::info::kernel::attributes>() ==
        "reqd_work_group_size(2,4) work_group_size_hint(4,2) "
        "device_has(queue_profiling,usm_device_allocations)");
  CHECK(kernel.get_info<sycl::info::kernel_device_specific::compile_work_group_size>(device) ==
        sycl::range(2, 4, 1));

  const auto text_of = [&](const sycl::kernel_id& id) {
    return bundle_of({id}).get_kernel(id).get_info<sycl::info::kernel::attributes>();
  };
  CHECK(text_of(mark_id).empty());
  CHECK(text_of(sycl::get_kernel_id<hoarding>()) == "work_group_size_hint(4)");
  if (const sycl::kernel_id id = sycl::get_kernel_id<deep>(); sycl::is_compatible({id}, device)) {
    CHECK(text_of(id) ==
          "reqd_work_group_size(2,4,8) work_group_size_hint(4,3,2) reqd_sub_group_size(8)");
    using sycl::info::kernel_device_specific::compile_work_group_size;
    CHECK(bundle_of({id}).get_kernel(id).get_info<compile_work_group_size>(device) ==
          sycl::range(2, 4, 8));
  }
}

TEST_CASE_METHOD(bundle_fixture, "Private memory counts a kernel's arrays, except on the host",
                 "[clause:kernel-info-private-memory-source]") {
  constexpr std::size_t arrays = 1000 * sizeof(int);
  const std::size_t bytes =
      bundle_of({sycl::get_kernel_id<hoarding>()})
          .get_kernel<hoarding>()
          .get_info<sycl::info::kernel_device_specific::private_mem_size>(device);
  if (device.has(sycl::aspect::host_debuggable))
    CHECK(bytes == 0);
  else if (device.get_backend() == sycl::backend::opencl && device.is_cpu())
    CHECK(bytes >= arrays);
  else
    SKIP("the number is the driver's");
}

TEST_CASE_METHOD(bundle_fixture, "Constants are emulated, for each kernel with a kernel_handler",
                 "[clause:specialization-emulated]") {
  CHECK_FALSE(bundle_of({sycl::get_kernel_id<reading>()}).native_specialization_constant());
  CHECK(bundle_of({sycl::get_kernel_id<not_reading>()}).has_specialization_constant<wanted>());
  CHECK_FALSE(bundle_of({mark_id}).contains_specialization_constants());
}
