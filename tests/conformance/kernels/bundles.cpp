#include "support/aspects.hpp"
#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <algorithm>
#include <cstring>

namespace {

using support::same_elements;
using sycl::bundle_state;
using executable = sycl::kernel_bundle<bundle_state::executable>;
using ids = std::vector<sycl::kernel_id>;
using devices = std::vector<sycl::device>;
namespace specific = sycl::info::kernel_device_specific;

// The program has these four kernels and no others.
struct mark {
  void operator()(sycl::nd_item<1> item) const { out[item.get_global_id(0)] = 1; }
  int* out;
};
struct shaped {
  [[sycl::reqd_work_group_size(2, 4)]] void operator()(sycl::nd_item<2>) const {}
};
struct too_large {
  [[sycl::reqd_work_group_size(1 << 30)]] void operator()(sycl::nd_item<1>) const {}
};
class summing;
class undefined;

[[maybe_unused]] void never_called(sycl::queue& queue) {
  queue.parallel_for(sycl::nd_range<2>({2, 4}, {2, 4}), shaped{});
  queue.parallel_for(sycl::nd_range<1>(1 << 30, 1 << 30), too_large{});
}

/// Made before the kernels register, as the order of initialisation may have it.
const sycl::kernel_id mark_id = sycl::get_kernel_id<mark>();
const sycl::kernel_id shaped_id = sycl::get_kernel_id<shaped>();
const sycl::kernel_id too_large_id = sycl::get_kernel_id<too_large>();
const sycl::kernel_id summing_id = sycl::get_kernel_id<summing>();

struct fixture {
  template <bundle_state State = bundle_state::executable>
  sycl::kernel_bundle<State> bundle_of(const ids& kernels) const {
    return sycl::get_kernel_bundle<State>(context, {device}, kernels);
  }

  /// Runs one work-group of `mark` from the bundle, and counts the work-items that ran.
  std::size_t run_mark(const executable& bundle, std::size_t size = 1) {
    support::device_array<int> marks(queue, size);
    queue.submit([&](sycl::handler& group) {
      group.use_kernel_bundle(bundle);
      group.parallel_for(sycl::nd_range<1>(size, size), mark{marks.data()});
    });
    const std::vector<int> found = marks.read();
    return std::count(found.begin(), found.end(), 1);
  }

  sycl::queue queue;
  sycl::context context = queue.get_context();
  sycl::device device = queue.get_device();
};

template <class Bundle>
concept gives_kernels = requires(Bundle bundle) { bundle.get_kernel(mark_id); };

} // namespace

TEST_CASE("Each kernel of the program has one identifier",
          "[clause:kernel-id-identity][clause:kernel-id-name][clause:kernel-ids-all]") {
  const ids all = sycl::get_kernel_ids();
  CHECK(same_elements(all, {mark_id, shaped_id, too_large_id, summing_id}));
  CHECK(mark_id != shaped_id);
  const std::hash<sycl::kernel_id> hash;
  CHECK(hash(*std::find(all.begin(), all.end(), mark_id)) == hash(mark_id));
  for (const sycl::kernel_id& id : all) CHECK(std::strlen(id.get_name()) > 0);
}

TEST_CASE_METHOD(fixture, "A name that no kernel has gives no bundle",
                 "[clause:kernel-id-undefined]") {
  CHECK_ERRC(invalid, bundle_of({sycl::get_kernel_id<undefined>()}));
}

TEST_CASE_METHOD(fixture, "Built-in kernels have identifiers of their own",
                 "[clause:kernel-id-built-in]") {
  const ids built_in = device.get_info<sycl::info::device::built_in_kernel_ids>();
  CHECK(built_in.size() == device.get_info<sycl::info::device::built_in_kernels>().size());
  const ids all = sycl::get_kernel_ids();
  CHECK(std::find_first_of(all.begin(), all.end(), built_in.begin(), built_in.end()) == all.end());
}

TEST_CASE("Only the runtime makes bundles and their parts",
          "[clause:bundle-types-not-default-constructible]") {
  CHECK_FALSE(std::is_default_constructible_v<sycl::kernel_id>);
  CHECK_FALSE(std::is_default_constructible_v<sycl::kernel>);
  CHECK_FALSE(std::is_default_constructible_v<sycl::device_image<bundle_state::input>>);
  CHECK_FALSE(std::is_default_constructible_v<executable>);
}

TEST_CASE_METHOD(fixture, "A kernel that needs what the device lacks is incompatible",
                 "[clause:kernel-compatible][clause:bundle-get-incompatible][clause:bundle-has]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  CHECK(sycl::is_compatible({mark_id, shaped_id}, device));
  CHECK_FALSE(sycl::is_compatible({mark_id, too_large_id}, device));
  CHECK_FALSE(sycl::is_compatible<too_large>(device));
  CHECK_ERRC(invalid, bundle_of({mark_id, too_large_id}));

  CHECK(sycl::has_kernel_bundle<bundle_state::executable>(context));
  CHECK(sycl::has_kernel_bundle<mark, bundle_state::executable>(context));
  CHECK_FALSE(sycl::has_kernel_bundle<bundle_state::executable>(context, {mark_id, too_large_id}));
  CHECK(sycl::has_kernel_bundle<bundle_state::input>(context, {device}) ==
        device.has(sycl::aspect::online_compiler));
}

TEST_CASE_METHOD(fixture, "The whole bundle has every compatible kernel",
                 "[clause:bundle-get-all][clause:bundle-get-devices][clause:bundle-has-kernel]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const auto all = sycl::get_kernel_bundle<bundle_state::executable>(context, {device, device});
  CHECK(same_elements(all.get_kernel_ids(), {mark_id, shaped_id, summing_id}));
  CHECK(all.get_context() == context);
  CHECK(all.get_backend() == context.get_backend());
  CHECK(all.get_devices() == devices{device});
  CHECK(all.has_kernel(mark_id));
  CHECK(all.has_kernel<shaped>(device));
  CHECK_FALSE(all.has_kernel<too_large>());
  CHECK_FALSE(all.has_kernel(too_large_id, device));
}

TEST_CASE_METHOD(fixture, "A bundle holds the kernels asked for, in its images",
                 "[clause:bundle-get-by-id][clause:bundle-images]") {
  const executable bundle = bundle_of({mark_id, shaped_id});
  CHECK_FALSE(bundle.empty());
  for (const sycl::kernel_id& id : {mark_id, shaped_id})
    CHECK(std::any_of(bundle.begin(), bundle.end(), [&](const auto& image) {
      return image.has_kernel(id) && image.has_kernel(id, device);
    }));
  CHECK(sycl::get_kernel_bundle<shaped, bundle_state::executable>(context).has_kernel(shaped_id));
  const executable none = bundle_of({});
  CHECK(none.empty());
  CHECK(none.begin() == none.end());
}

TEST_CASE_METHOD(fixture, "A selector sees each image once", "[clause:bundle-get-selector]") {
  using image = sycl::device_image<bundle_state::executable>;
  std::vector<image> seen;
  const auto chosen =
      sycl::get_kernel_bundle<bundle_state::executable>(context, [&](const image& next) {
        seen.push_back(next);
        return next.has_kernel(shaped_id);
      });
  const auto all = sycl::get_kernel_bundle<bundle_state::executable>(context);
  CHECK(same_elements(seen, {all.begin(), all.end()}));
  std::erase_if(seen, [](const image& next) { return !next.has_kernel(shaped_id); });
  CHECK(same_elements(seen, {chosen.begin(), chosen.end()}));
}

TEST_CASE_METHOD(fixture, "The devices of a bundle are some of its context's",
                 "[clause:bundle-get-bad-devices]") {
  std::vector<devices> bad{{}};
  const devices members = context.get_devices();
  for (const sycl::device& other : sycl::device::get_devices())
    if (!support::contains(members, other)) bad.push_back({device, other});
  for (const devices& list : bad) {
    CHECK_ERRC(invalid, sycl::get_kernel_bundle<bundle_state::executable>(context, list));
    CHECK_ERRC(invalid, sycl::has_kernel_bundle<bundle_state::executable>(context, list));
  }
}

TEST_CASE_METHOD(fixture, "The early states need an online compiler or linker",
                 "[clause:bundle-state-aspects]") {
  const auto check = [&]<bundle_state State>(sycl::aspect needed) {
    if (device.has(needed))
      CHECK_NOTHROW(bundle_of<State>({mark_id}));
    else
      CHECK_ERRC(invalid, bundle_of<State>({mark_id}));
  };
  check.operator()<bundle_state::input>(sycl::aspect::online_compiler);
  check.operator()<bundle_state::object>(sycl::aspect::online_linker);
}

TEST_CASE_METHOD(fixture, "Bundles with the same contents are equal", "[clause:bundle-equality]") {
  const executable a = bundle_of({mark_id, shaped_id}), b = bundle_of({shaped_id, mark_id});
  CHECK(a == b);
  CHECK(std::hash<executable>()(a) == std::hash<executable>()(b));
  CHECK(a != bundle_of({}));
  CHECK(bundle_of({}) !=
        sycl::get_kernel_bundle<bundle_state::executable>(sycl::context(device), ids{}));
}

TEST_CASE_METHOD(fixture, "join unites bundles of one context",
                 "[clause:bundle-join][clause:bundle-join-mismatch][clause:bundle-join-nothing]") {
  const executable one = bundle_of({mark_id}), two = bundle_of({mark_id, shaped_id});
  const executable joined = sycl::join(std::vector{one, bundle_of({}), two});
  CHECK(joined == two);
  CHECK(std::distance(joined.begin(), joined.end()) == std::distance(two.begin(), two.end()));
  const auto foreign =
      sycl::get_kernel_bundle<bundle_state::executable>(sycl::context(device), ids{});
  CHECK_ERRC(invalid, sycl::join(std::vector{one, foreign}));
  CHECK(sycl::join(std::vector<executable>{}).empty());
}

TEST_CASE_METHOD(fixture, "Compiling and linking give kernels that run",
                 "[clause:bundle-compile-link][clause:bundle-compile-bad-devices]"
                 "[clause:bundle-link-contexts]") {
  SKIP_UNLESS_ASPECT(device, online_compiler);
  SKIP_UNLESS_ASPECT(device, online_linker);
  const auto input = bundle_of<bundle_state::input>({mark_id});
  const auto object = sycl::compile(input);
  const executable linked =
      sycl::link({object, bundle_of<bundle_state::object>({shaped_id}), object});
  CHECK(same_elements(linked.get_kernel_ids(), {mark_id, shaped_id}));
  CHECK(linked.get_context() == context);
  CHECK(linked.get_devices() == devices{device});
  CHECK(run_mark(linked) == 1);
  CHECK(run_mark(sycl::build(input)) == 1);

  CHECK_ERRC(invalid, sycl::compile(input, devices{}));
  CHECK_ERRC(invalid, sycl::link(object, devices{}));
  CHECK_ERRC(invalid, sycl::build(input, devices{}));
  const auto foreign = sycl::get_kernel_bundle<mark, bundle_state::object>(sycl::context(device));
  CHECK_ERRC(invalid, sycl::link({object, foreign}));
}

TEST_CASE_METHOD(fixture, "A command group runs the kernels of its bundle and no others",
                 "[clause:use-bundle-runs][clause:use-bundle-missing-kernel]"
                 "[clause:use-bundle-other-context]") {
  CHECK(run_mark(bundle_of({mark_id})) == 1);
  support::device_array<int> sum(queue, 1);
  queue.submit([&](sycl::handler& group) {
    group.use_kernel_bundle(bundle_of({summing_id}));
    group.parallel_for<summing>(sycl::range(1000), sycl::reduction(sum.data(), sycl::plus<>()),
                                [](sycl::id<1>, auto& total) { total += 2; });
  });
  CHECK(sum.read()[0] == 2000);

  CHECK_ERRC(kernel_not_supported, run_mark(bundle_of({})));
  CHECK_ERRC(invalid, run_mark(sycl::get_kernel_bundle<bundle_state::executable>(
                          sycl::context(device), ids{})));
}

TEST_CASE_METHOD(fixture, "A kernel object comes from an executable bundle that holds it",
                 "[clause:bundle-get-kernel][clause:kernel-object-origin]") {
  CHECK(gives_kernels<executable>);
  CHECK_FALSE(gives_kernels<sycl::kernel_bundle<bundle_state::object>>);
  CHECK_ERRC(invalid, bundle_of({}).get_kernel(mark_id));
  const executable bundle = bundle_of({mark_id});
  const sycl::kernel kernel = bundle.get_kernel<mark>();
  CHECK(kernel.get_context() == context);
  CHECK(kernel.get_backend() == context.get_backend());
  CHECK(kernel.get_kernel_bundle() == bundle);
}

TEST_CASE_METHOD(fixture, "A SYCL kernel's object is not a native kernel",
                 "[clause:kernel-object-not-invocable][clause:kernel-info-native-only]") {
  const sycl::kernel kernel = bundle_of({mark_id}).get_kernel(mark_id);
  const auto submit = [&](auto launch) { queue.submit(launch); };
  CHECK_ERRC(invalid, submit([&](sycl::handler& group) { group.single_task(kernel); }));
  CHECK_ERRC(invalid,
             submit([&](sycl::handler& group) { group.parallel_for(sycl::range(1), kernel); }));
  CHECK_ERRC(invalid, submit([&](sycl::handler& group) {
               group.parallel_for(sycl::nd_range<1>(1, 1), kernel);
             }));
  CHECK_ERRC(invalid, kernel.get_info<sycl::info::kernel::num_args>());
  CHECK_ERRC(invalid, kernel.get_info<specific::global_work_size>(device));
}

TEST_CASE_METHOD(fixture, "A kernel's limits lie within the device's, and can be used",
                 "[clause:kernel-info-work-group-size][clause:kernel-info-sub-groups]") {
  const executable bundle = bundle_of({mark_id});
  const sycl::kernel kernel = bundle.get_kernel(mark_id);
  const std::size_t largest = kernel.get_info<specific::work_group_size>(device);
  CHECK(largest <= device.get_info<sycl::info::device::max_work_group_size>());
  CHECK(largest >= kernel.get_info<specific::preferred_work_group_size_multiple>(device));
  const std::size_t size =
      std::min(largest, device.get_info<sycl::info::device::max_work_item_sizes<1>>()[0]);
  CHECK(run_mark(bundle, size) == size);

  const auto sizes = device.get_info<sycl::info::device::sub_group_sizes>();
  CHECK(std::count(sizes.begin(), sizes.end(),
                   kernel.get_info<specific::max_sub_group_size>(device)) == 1);
  const auto sub_groups = kernel.get_info<specific::max_num_sub_groups>(device);
  CHECK(sub_groups >= 1);
  CHECK(sub_groups <= device.get_info<sycl::info::device::max_num_sub_groups>());
}

TEST_CASE_METHOD(fixture, "A kernel reports its attributes", "[clause:kernel-info-attributes]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  const executable bundle = bundle_of({mark_id, shaped_id});
  const sycl::kernel plain = bundle.get_kernel(mark_id), fixed = bundle.get_kernel(shaped_id);
  CHECK(plain.get_info<specific::compile_work_group_size>(device) == sycl::range(0, 0, 0));
  CHECK(plain.get_info<specific::compile_sub_group_size>(device) == 0);
  CHECK(plain.get_info<specific::compile_num_sub_groups>(device) == 0);
  CHECK(fixed.get_info<specific::compile_work_group_size>(device) == sycl::range(2, 4, 1));
  CHECK(fixed.get_info<sycl::info::kernel::attributes>().find("reqd_work_group_size") !=
        std::string::npos);
}
