// The class kernel, and its information descriptors.

#include "bundle_fixture.hpp"
#include "support/device_compiler.hpp"
#include "support/errors.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

struct shaped {
  [[sycl::reqd_work_group_size(2, 3, 4)]] void operator()(sycl::nd_item<3>) const {}
};
struct eight_wide {
  [[sycl::reqd_sub_group_size(8)]] void operator()(sycl::nd_item<1>) const {}
};

struct measures_sub_group {
  std::uint32_t* size;
  void operator()(sycl::nd_item<1> item) const {
    if (item.get_global_id(0) == 0) *size = item.get_sub_group().get_local_linear_range();
  }
};

struct hinted {
  [[sycl::work_group_size_hint(4), sycl::device_has()]] void operator()(sycl::nd_item<1>) const {}
};

/// Defines the kernels. No test calls it.
void define_shaped(sycl::queue& queue) { // NOLINT(misc-use-internal-linkage): it must be emitted.
  queue.parallel_for(sycl::nd_range<3>({2, 3, 4}, {2, 3, 4}), shaped{});
  queue.parallel_for(sycl::nd_range<1>(8, 8), eight_wide{});
  queue.parallel_for(sycl::nd_range<1>(4, 4), hinted{});
}

namespace {

namespace specific = sycl::info::kernel_device_specific;

struct fixture : bundle_fixture {
  template <class Name>
  sycl::kernel kernel_of() const {
    return bundle_of({sycl::get_kernel_id<Name>()}).template get_kernel<Name>();
  }
};

template <class Bundle>
concept gives_kernels = requires(Bundle bundle, sycl::kernel_id id) { bundle.get_kernel(id); };
template <class Bundle>
concept gives_named_kernels = requires(Bundle bundle) { bundle.template get_kernel<mark>(); };

template <class Param, class Expected, class... Device>
constexpr bool gives =
    std::is_same_v<typename Param::return_type, Expected> &&
    std::is_same_v<decltype(std::declval<const sycl::kernel&>().get_info<Param>(Device{}...)),
                   Expected>;

} // namespace

TEST_CASE_METHOD(fixture, "A kernel object comes from an executable bundle that holds it",
                 "[clause:bundle-get-kernel]") {
  CHECK(gives_kernels<executable>);
  CHECK_FALSE(gives_kernels<sycl::kernel_bundle<bundle_state::input>>);
  CHECK_FALSE(gives_kernels<sycl::kernel_bundle<bundle_state::object>>);
  CHECK(gives_named_kernels<executable>);
  CHECK_FALSE(gives_named_kernels<sycl::kernel_bundle<bundle_state::object>>);
  CHECK_ERRC(invalid, empty_bundle().get_kernel(mark_id));
  CHECK_ERRC(invalid, empty_bundle().get_kernel<mark>());
  const executable bundle = bundle_of({mark_id, idle_id});
  CHECK(bundle.get_kernel(idle_id).get_kernel_bundle() == bundle);
  CHECK(bundle.get_kernel<mark>().get_kernel_bundle() == bundle);
}

TEST_CASE_METHOD(fixture, "A kernel object knows where it came from",
                 "[clause:kernel-object-origin]") {
  const executable bundle = bundle_of({mark_id});
  const sycl::kernel kernel = bundle.get_kernel(mark_id);
  STATIC_CHECK(std::is_same_v<decltype(kernel.get_kernel_bundle()), executable>);
  CHECK(noexcept(kernel.get_backend()));
  CHECK(kernel.get_context() == context);
  CHECK(kernel.get_backend() == context.get_backend());
  CHECK(kernel.get_kernel_bundle() == bundle);
}

TEST_CASE_METHOD(fixture, "A SYCL kernel's object cannot be invoked",
                 "[clause:kernel-object-not-invocable]") {
  const sycl::kernel kernel = kernel_of<idle>();
  const auto submit = [&](auto launch) { queue.submit(launch).wait(); };
  CHECK_ERRC(invalid, submit([&](sycl::handler& group) { group.single_task(kernel); }));
  CHECK_ERRC(invalid,
             submit([&](sycl::handler& group) { group.parallel_for(sycl::range(1), kernel); }));
  CHECK_ERRC(invalid, submit([&](sycl::handler& group) {
               group.parallel_for(sycl::nd_range<1>(1, 1), kernel);
             }));
}

TEST_CASE("Each descriptor of a kernel has its type", "[clause:kernel-info-queries]") {
  using sycl::device;
  CHECK(gives<sycl::info::kernel::num_args, std::uint32_t>);
  CHECK(gives<sycl::info::kernel::attributes, std::string>);
  CHECK(gives<specific::global_work_size, sycl::range<3>, device>);
  CHECK(gives<specific::work_group_size, std::size_t, device>);
  CHECK(gives<specific::compile_work_group_size, sycl::range<3>, device>);
  CHECK(gives<specific::preferred_work_group_size_multiple, std::size_t, device>);
  CHECK(gives<specific::private_mem_size, std::size_t, device>);
  CHECK(gives<specific::max_num_sub_groups, std::uint32_t, device>);
  CHECK(gives<specific::compile_num_sub_groups, std::uint32_t, device>);
  CHECK(gives<specific::max_sub_group_size, std::uint32_t, device>);
  CHECK(gives<specific::compile_sub_group_size, std::uint32_t, device>);
}

TEST_CASE_METHOD(fixture, "A SYCL kernel has no count of arguments and no global size",
                 "[clause:kernel-info-native-only]") {
  const sycl::kernel kernel = kernel_of<mark>();
  CHECK_ERRC(invalid, kernel.get_info<sycl::info::kernel::num_args>());
  if (!device.has(sycl::aspect::custom))
    CHECK_ERRC(invalid, kernel.get_info<specific::global_work_size>(device));
}

TEST_CASE_METHOD(fixture, "A kernel's largest work-group lies within the device's, and can be used",
                 "[clause:kernel-info-work-group-size]") {
  const sycl::kernel kernel = kernel_of<mark>();
  const std::size_t largest = kernel.get_info<specific::work_group_size>(device);
  CHECK(largest <= device.get_info<sycl::info::device::max_work_group_size>());
  const std::size_t multiple =
      kernel.get_info<specific::preferred_work_group_size_multiple>(device);
  CHECK(multiple >= 1);
  CHECK(multiple <= largest);
  const std::size_t size =
      std::min(largest, device.get_info<sycl::info::device::max_work_item_sizes<1>>()[0]);
  CHECK(run_mark(kernel.get_kernel_bundle(), size) == size);
}

TEST_CASE_METHOD(fixture, "A kernel's sub-groups lie within the device's limits",
                 "[clause:kernel-info-sub-groups]") {
  const sycl::kernel kernel = kernel_of<mark>();
  CHECK(std::ranges::count(device.get_info<sycl::info::device::sub_group_sizes>(),
                           kernel.get_info<specific::max_sub_group_size>(device)) == 1);
  const auto sub_groups = kernel.get_info<specific::max_num_sub_groups>(device);
  CHECK(sub_groups >= 1);
  CHECK(sub_groups <= device.get_info<sycl::info::device::max_num_sub_groups>());
}

TEST_CASE_METHOD(fixture, "A kernel's largest sub-group is the one that a large work-group has",
                 "[clause:kernel-info-sub-groups]") {
  auto* const size = sycl::malloc_device<std::uint32_t>(1, queue);
  std::uint32_t seen = 0;
  queue.parallel_for(sycl::nd_range<1>(64, 64), measures_sub_group{size}).wait();
  queue.copy(size, &seen, 1).wait();
  sycl::free(size, queue);
  const auto largest =
      kernel_of<measures_sub_group>().get_info<specific::max_sub_group_size>(device);
  CHECK(seen <= largest);
  // A driver may choose the size anew for each launch.
  if (device.get_backend() != sycl::backend::opencl &&
      device.get_backend() != sycl::backend::ext_oneapi_level_zero)
    CHECK(seen == largest);
}

TEST_CASE_METHOD(fixture, "A kernel that requires a sub-group size has sub-groups of that size",
                 "[clause:kernel-info-sub-groups]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  if (!sycl::is_compatible<eight_wide>(device)) SKIP("the device has no sub-groups of eight");
  const sycl::kernel kernel = kernel_of<eight_wide>();
  CHECK(kernel.get_info<specific::max_sub_group_size>(device) == 8);
  CHECK(kernel.get_info<specific::max_num_sub_groups>(device) ==
        std::min<std::size_t>((kernel.get_info<specific::work_group_size>(device) + 7) / 8,
                              device.get_info<sycl::info::device::max_num_sub_groups>()));
}

TEST_CASE_METHOD(fixture, "A kernel reports the sizes that it requires",
                 "[clause:kernel-info-attributes]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const sycl::kernel plain = kernel_of<mark>();
  CHECK(plain.get_info<specific::compile_work_group_size>(device) == sycl::range(0, 0, 0));
  CHECK(plain.get_info<specific::compile_sub_group_size>(device) == 0);
  CHECK(plain.get_info<specific::compile_num_sub_groups>(device) == 0);
  if (sycl::is_compatible<shaped>(device)) // SYCL does not say in which order they come.
    CHECK(kernel_of<shaped>().get_info<specific::compile_work_group_size>(device).size() == 24);
  if (sycl::is_compatible<eight_wide>(device))
    CHECK(kernel_of<eight_wide>().get_info<specific::compile_sub_group_size>(device) == 8);
}

TEST_CASE_METHOD(fixture, "A kernel names its attributes", "[clause:kernel-info-attribute-text]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const auto text_of = [](const sycl::kernel& kernel) {
    return kernel.get_info<sycl::info::kernel::attributes>();
  };
  using Catch::Matchers::ContainsSubstring;
  if (sycl::is_compatible<shaped>(device))
    CHECK_THAT(text_of(kernel_of<shaped>()), ContainsSubstring("reqd_work_group_size"));
  if (sycl::is_compatible<eight_wide>(device))
    CHECK_THAT(text_of(kernel_of<eight_wide>()), ContainsSubstring("reqd_sub_group_size"));
  CHECK_THAT(text_of(kernel_of<hinted>()),
             ContainsSubstring("work_group_size_hint") && ContainsSubstring("device_has"));
  CHECK_THAT(text_of(kernel_of<mark>()), !ContainsSubstring("reqd_work_group_size"));
}
