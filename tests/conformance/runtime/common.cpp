#include <sycl/sycl.hpp>

#include <CL/sycl.hpp>

#if defined(SYCL_BACKEND_OPENCL) && __has_include(<sycl/backend/opencl.hpp>)
#include <sycl/backend/opencl.hpp>
#endif

#include "support/aspects.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <cstdint>
#include <set>

using namespace support;
using std::vector;
namespace info = sycl::info;
namespace property = sycl::property;

namespace {

template <typename Object, typename Descriptor>
concept answers = requires(const Object& object) { object.template get_info<Descriptor>(); };

template <typename Object, typename Descriptor, typename Result>
concept answers_with =
    std::is_same_v<typename Descriptor::return_type, Result> && requires(const Object& object) {
      { object.template get_info<Descriptor>() } -> std::same_as<Result>;
    };

template <typename Object, typename Descriptor>
concept answers_for_backend =
    requires(const Object& object) { object.template get_backend_info<Descriptor>(); };

template <typename... Classes>
constexpr bool are_complete =
    (std::is_class_v<Classes> && ...) && requires { std::array{sizeof(Classes)...}; };

template <typename... Enumerations>
constexpr bool are_of_int = (std::is_same_v<std::underlying_type_t<Enumerations>, int> && ...);

/// Whether a class has the property interface, and a constructor with an optional list.
template <typename Object, typename... Arguments>
concept takes_properties = std::is_constructible_v<Object, Arguments...> &&
                           std::is_constructible_v<Object, Arguments..., sycl::property_list> &&
                           requires(const Object& object) {
                             {
                               object.template has_property<property::no_init>()
                             } noexcept -> std::same_as<bool>;
                             {
                               object.template get_property<property::no_init>()
                             } -> std::same_as<property::no_init>;
                           };

template <typename... Values>
constexpr bool have_special_members =
    ((std::copy_constructible<Values> && std::assignable_from<Values&, const Values&> &&
      std::assignable_from<Values&, Values>) &&
     ...);

template <typename Object>
concept names_backend = requires(const Object& object) {
  { object.get_backend() } noexcept -> std::same_as<sycl::backend>;
};

using unsampled = sycl::unsampled_image<1>;
using sampled = sycl::sampled_image<1>;
using unsampled_reader = sycl::unsampled_image_accessor<sycl::int4, 1, sycl::access_mode::read>;
using sampled_reader = sycl::sampled_image_accessor<sycl::int4, 1>;

} // namespace

TEST_CASE("both standard headers declare one API",
          "[clause:header-sycl-hpp][clause:header-cl-compatibility]") {
  STATIC_CHECK(std::is_same_v<cl::sycl::queue, sycl::queue>);
  STATIC_CHECK(std::is_same_v<cl::sycl::buffer<int, 2>, sycl::buffer<int, 2>>);
  STATIC_CHECK(are_complete<sycl::stream, sycl::half, sycl::span<int>, sycl::kernel_handler,
                            sycl::interop_handle, sycl::plus<int>, sycl::specialization_id<int>,
                            sycl::usm_allocator<int, sycl::usm::alloc::host>>);
  CHECK(cl::sycl::queue().get_device() == sycl::device());
}

TEST_CASE("each platform's back end has a macro", "[clause:generic-backend-guard]") {
  for (const sycl::platform& platform : sycl::platform::get_platforms()) {
    bool guarded = false;
#ifdef SYCL_BACKEND_EXT_REFSYCL_HOST
    guarded |= platform.get_backend() == sycl::backend::ext_refsycl_host;
#endif
#ifdef SYCL_BACKEND_OPENCL
    guarded |= platform.get_backend() == sycl::backend::opencl;
#endif
#if defined(SYCL_BACKEND_EXT_ONEAPI_LEVEL_ZERO) || defined(SYCL_EXT_ONEAPI_BACKEND_LEVEL_ZERO)
    guarded |= platform.get_backend() == sycl::backend::ext_oneapi_level_zero;
#endif
#ifdef SYCL_BACKEND_EXT_ONEAPI_NATIVE_CPU
    guarded |= platform.get_backend() == sycl::backend::ext_oneapi_native_cpu;
#endif
#ifdef SYCL_BACKEND_EXT_ONEAPI_CUDA
    guarded |= platform.get_backend() == sycl::backend::ext_oneapi_cuda;
#endif
    CHECK(guarded);
  }
}

TEST_CASE("the OpenCL back end has its header and its namespace", "[clause:header-backend-paths]") {
#ifndef SYCL_BACKEND_OPENCL
  SKIP("there is no OpenCL back end");
#elif __has_include(<sycl/backend/opencl.hpp>)
  STATIC_CHECK(std::is_same_v<sycl::opencl::cl_int, std::int32_t>);
  STATIC_CHECK(std::is_same_v<decltype(sycl::opencl::has_extension(sycl::device(), "")), bool>);
#else
  FAIL("<sycl/backend/opencl.hpp> is missing");
#endif
}

TEST_CASE("no two enumerators are equal", "[clause:enumerators-distinct]") {
  const auto are_distinct = [](auto... values) {
    return std::set{values...}.size() == sizeof...(values);
  };
  CHECK(std::set(core_aspects.begin(), core_aspects.end()).size() == core_aspects.size());
  using type = info::device_type;
  CHECK(are_distinct(type::cpu, type::gpu, type::accelerator, type::custom, type::automatic,
                     type::host, type::all));
  using way = info::partition_property;
  CHECK(are_distinct(way::no_partition, way::partition_equally, way::partition_by_counts,
                     way::partition_by_affinity_domain));
  using domain = info::partition_affinity_domain;
  CHECK(are_distinct(domain::not_applicable, domain::numa, domain::L4_cache, domain::L3_cache,
                     domain::L2_cache, domain::L1_cache, domain::next_partitionable));
  using status = info::event_command_status;
  CHECK(are_distinct(status::submitted, status::running, status::complete));
  using local = info::local_mem_type;
  CHECK(are_distinct(local::none, local::local, local::global));
  using cache = info::global_mem_cache_type;
  CHECK(are_distinct(cache::none, cache::read_only, cache::read_write));
  using capability = info::execution_capability;
  CHECK(are_distinct(capability::exec_kernel, capability::exec_native_kernel));
}

TEST_CASE("the enumerations are of int", "[clause:enumeration-types]") {
  STATIC_CHECK(are_of_int<sycl::aspect, sycl::errc, info::device_type, info::partition_property,
                          info::partition_affinity_domain, info::fp_config, info::local_mem_type,
                          info::global_mem_cache_type, info::execution_capability,
                          info::event_command_status>);
}

TEST_CASE("one dimension is the default", "[clause:dimensions-default]") {
  STATIC_CHECK(std::is_same_v<sycl::range<>, sycl::range<1>>);
  STATIC_CHECK(std::is_same_v<sycl::id<>, sycl::id<1>>);
  STATIC_CHECK(std::is_same_v<sycl::nd_range<>, sycl::nd_range<1>>);
  STATIC_CHECK(std::is_same_v<sycl::item<>, sycl::item<1>>);
  STATIC_CHECK(std::is_same_v<sycl::nd_item<>, sycl::nd_item<1>>);
  STATIC_CHECK(std::is_same_v<sycl::group<>, sycl::group<1>>);
  STATIC_CHECK(std::is_same_v<sycl::private_memory<int>, sycl::private_memory<int, 1>>);
  STATIC_CHECK(std::is_same_v<sycl::buffer<int>, sycl::buffer<int, 1>>);
  STATIC_CHECK(std::is_same_v<sycl::accessor<int>, sycl::accessor<int, 1>>);
  STATIC_CHECK(std::is_same_v<sycl::host_accessor<int>, sycl::host_accessor<int, 1>>);
  STATIC_CHECK(std::is_same_v<sycl::local_accessor<int>, sycl::local_accessor<int, 1>>);
  STATIC_CHECK(std::is_same_v<sycl::unsampled_image<>, unsampled>);
  STATIC_CHECK(std::is_same_v<sycl::sampled_image<>, sampled>);
}

TEST_CASE("host code has its classes", "[clause:class-available-on-host]") {
  constexpr auto state = sycl::bundle_state::executable;
  STATIC_CHECK(are_complete<sycl::platform, sycl::device, sycl::context, sycl::queue, sycl::event,
                            sycl::handler, sycl::exception, sycl::stream>);
  STATIC_CHECK(
      are_complete<sycl::buffer<int>, sycl::buffer_allocator<int>, sycl::host_accessor<int>>);
  STATIC_CHECK(are_complete<unsampled, sampled, sycl::image_allocator, sycl::image_sampler,
                            sycl::host_unsampled_image_accessor<sycl::int4, 1>,
                            sycl::host_sampled_image_accessor<sycl::int4, 1>>);
  STATIC_CHECK(are_complete<sycl::kernel, sycl::kernel_id, sycl::kernel_bundle<state>,
                            sycl::device_image<state>>);
  STATIC_CHECK(are_complete<sycl::id<1>, sycl::range<1>, sycl::nd_range<1>, sycl::vec<int, 2>,
                            sycl::marray<int, 2>>);
}

TEST_CASE("kernels have their classes", "[clause:class-available-in-kernels]") {
  sycl::queue queue;
  sycl::buffer<int> values = buffer_of({1, 0, 0}), total = buffer_of({0});
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor data(values, cgh);
    const sycl::local_accessor<int> local(1, cgh);
    sycl::stream out(64, 16, cgh);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1> item) {
      const sycl::group<1> group = item.get_group();
      const sycl::sub_group part = item.get_sub_group();
      constexpr auto yes = sycl::access::decorated::yes;
      const sycl::decorated_global_ptr<int> source = data.get_multi_ptr<yes>();
      sycl::device_event copied =
          group.async_work_group_copy(local.get_multi_ptr<yes>(), source, 1);
      copied.wait();
      sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::work_group>(data[1])
          .store(local[0] + static_cast<int>(part.get_local_linear_range() + out.size()));
    });
  });
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor data(values, cgh);
    cgh.parallel_for_work_group(sycl::range(1), sycl::range(1), [=](sycl::group<1> group) {
      group.parallel_for_work_item(
          [&](sycl::h_item<1> item) { data[item.get_global_id() + 2] = 3; });
    });
  });
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(sycl::range(4), sycl::reduction(total, cgh, sycl::plus<>()),
                     [](sycl::item<1> item, auto& sum) { sum += static_cast<int>(item[0]); });
  });
  CHECK(contents(values) == vector{1, 66, 3});
  CHECK(contents(total) == vector{6});
}

TEST_CASE("kernels have the image accessors", "[clause:class-available-in-kernels]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), image);
  sycl::int4 pixel(1, 2, 3, 4);
  const sycl::int4 other(10, 20, 30, 40);
  constexpr auto format = sycl::image_format::r32b32g32a32_sint;
  unsampled first(&pixel, format, sycl::range(1));
  sampled second(&other, format,
                 {sycl::addressing_mode::clamp_to_edge,
                  sycl::coordinate_normalization_mode::unnormalized, sycl::filtering_mode::nearest},
                 sycl::range(1));
  sycl::buffer<int> result(1);
  queue.submit([&](sycl::handler& cgh) {
    const unsampled_reader a(first, cgh);
    const sampled_reader b(second, cgh);
    const sycl::accessor out(result, cgh, sycl::write_only);
    cgh.single_task([=] { out[0] = a.read(0)[0] + b.read(0.5F)[0]; });
  });
  CHECK(contents(result) == vector{11});
}

TEST_CASE("the value classes have all five special members", "[clause:by-value-special-members]") {
  STATIC_CHECK(have_special_members<sycl::id<2>, sycl::range<2>, sycl::nd_range<2>>);
  STATIC_CHECK(have_special_members<sycl::item<2>, sycl::nd_item<2>, sycl::h_item<2>,
                                    sycl::group<2>, sycl::sub_group>);
}

TEST_CASE("the value classes work on the host and in a kernel",
          "[clause:class-available-on-both-sides]") {
  const auto compute = [n = 2] {
    return sycl::range<2>(n, 3).size() + 10 * sycl::id<2>(4, n)[1] +
           100 * sycl::vec<int, 2>(n, 7)[1] + 1000 * sycl::marray<int, 2>(n, 9)[0];
  };
  sycl::queue queue;
  const std::size_t from_kernel = on_device(queue, compute);
  CHECK(from_kernel == 2726);
  CHECK(compute() == 2726);

  const sycl::range<2> extent(2, 3);
  const sycl::id<2> index(4, 5);
  const sycl::vec<int, 2> pair(6, 7);
  const sycl::marray<int, 2> array(8, 9);
  CHECK(on_device(queue, [=] { return extent[1] + index[1] + pair[1] + array[1]; }) == 24);
}

TEST_CASE("fourteen classes take properties", "[clause:property-classes]") {
  using sycl::handler;
  using extent = sycl::range<1>;
  STATIC_CHECK(takes_properties<sycl::context>);
  STATIC_CHECK(takes_properties<sycl::queue>);
  STATIC_CHECK(takes_properties<sycl::buffer<int>, extent>);
  STATIC_CHECK(takes_properties<sycl::accessor<int>, sycl::buffer<int>&, handler&>);
  STATIC_CHECK(takes_properties<sycl::host_accessor<int>, sycl::buffer<int>&>);
  STATIC_CHECK(takes_properties<sycl::local_accessor<int>, extent, handler&>);
  STATIC_CHECK(takes_properties<unsampled, sycl::image_format, extent>);
  STATIC_CHECK(
      takes_properties<sampled, const void*, sycl::image_format, sycl::image_sampler, extent>);
  STATIC_CHECK(takes_properties<unsampled_reader, unsampled&, handler&>);
  STATIC_CHECK(takes_properties<sampled_reader, sampled&, handler&>);
  STATIC_CHECK(takes_properties<sycl::host_unsampled_image_accessor<sycl::int4, 1>, unsampled&>);
  STATIC_CHECK(takes_properties<sycl::host_sampled_image_accessor<sycl::int4, 1>, sampled&>);
  STATIC_CHECK(takes_properties<sycl::stream, std::size_t, std::size_t, handler&>);
  STATIC_CHECK(takes_properties<sycl::usm_allocator<int, sycl::usm::alloc::host>, sycl::queue>);
}

TEST_CASE("a property of another class does nothing", "[clause:property-foreign]") {
  const sycl::context context{sycl::property_list(property::queue::in_order())};
  sycl::queue queue(context, sycl::device(), sycl::property_list(sycl::no_init));
  CHECK_FALSE(queue.is_in_order());
  int value = 1;
  sycl::buffer<int> buffer(&value, sycl::range(1), sycl::property_list(sycl::no_init));
  CHECK(contents(buffer) == vector{1});
}

TEST_CASE("the traits tell properties from other types", "[clause:property-traits]") {
  STATIC_CHECK(sycl::is_property_v<property::queue::in_order>);
  STATIC_CHECK(sycl::is_property_v<property::buffer::use_mutex>);
  STATIC_CHECK(std::is_base_of_v<std::true_type, sycl::is_property<property::no_init>>);
  STATIC_CHECK(std::is_base_of_v<std::false_type, sycl::is_property<int>>);

  STATIC_CHECK(sycl::is_property_of_v<property::queue::enable_profiling, sycl::queue>);
  STATIC_CHECK(sycl::is_property_of_v<property::buffer::use_host_ptr, sycl::buffer<char, 3>>);
  STATIC_CHECK(sycl::is_property_of_v<property::buffer::context_bound, sycl::buffer<int>>);
  STATIC_CHECK(sycl::is_property_of_v<property::no_init, sycl::accessor<int>>);
  STATIC_CHECK(sycl::is_property_of_v<property::no_init, sycl::host_accessor<int>>);
  STATIC_CHECK_FALSE(sycl::is_property_of_v<property::no_init, sycl::local_accessor<int>>);
  STATIC_CHECK_FALSE(sycl::is_property_of_v<property::queue::in_order, sycl::buffer<int>>);
  STATIC_CHECK(std::is_base_of_v<std::false_type, sycl::is_property_of<int, sycl::queue>>);
  STATIC_CHECK(std::is_base_of_v<std::true_type,
                                 sycl::is_property_of<property::queue::in_order, sycl::queue>>);
}

TEST_CASE("a property list takes properties only", "[clause:property-list-constraint]") {
  using list = sycl::property_list;
  using property::queue::in_order;
  STATIC_CHECK(std::is_constructible_v<list>);
  STATIC_CHECK(std::is_convertible_v<in_order, list>);
  STATIC_CHECK(std::is_constructible_v<list, in_order, property::queue::enable_profiling>);
  STATIC_CHECK_FALSE(std::is_constructible_v<list, int>);
  STATIC_CHECK_FALSE(std::is_constructible_v<list, in_order, int>);
}

TEST_CASE("an object reports the properties that it was given", "[clause:property-query]") {
  using property::buffer::context_bound;
  const sycl::context context;
  sycl::buffer<int> original(1, context_bound(context));
  const sycl::buffer<int> copy = original;
  STATIC_CHECK(noexcept(copy.has_property<context_bound>()));
  CHECK(copy.has_property<context_bound>());
  CHECK(copy.get_property<context_bound>().get_context() == context);
  CHECK_FALSE(copy.has_property<property::buffer::use_host_ptr>());

  int element = 0;
  const sycl::buffer<int> with_two(&element, sycl::range(1),
                                   {property::buffer::use_host_ptr(), context_bound(context)});
  CHECK(with_two.has_property<property::buffer::use_host_ptr>());
  CHECK(with_two.get_property<context_bound>().get_context() == context);

  CHECK(sycl::accessor(original, sycl::no_init).has_property<property::no_init>());
  CHECK_FALSE(sycl::accessor(original).has_property<property::no_init>());
  CHECK(sycl::host_accessor(original, sycl::no_init).has_property<property::no_init>());
}

TEST_CASE("asking for an absent property throws", "[clause:property-missing]") {
  sycl::buffer<int> buffer = buffer_of({1});
  CHECK_ERRC(invalid, sycl::queue().get_property<property::queue::in_order>());
  CHECK_ERRC(invalid, buffer.get_property<property::buffer::context_bound>());
  CHECK_ERRC(invalid, sycl::accessor(buffer).get_property<property::no_init>());
  CHECK_ERRC(invalid, sycl::host_accessor(buffer).get_property<property::no_init>());
}

TEST_CASE("a query has the type that its descriptor declares", "[clause:info-return-type]") {
  STATIC_CHECK(answers_with<sycl::platform, info::platform::name, std::string>);
  STATIC_CHECK(answers_with<sycl::context, info::context::devices, vector<sycl::device>>);
  STATIC_CHECK(answers_with<sycl::device, info::device::max_work_item_sizes<>, sycl::range<3>>);
  STATIC_CHECK(answers_with<sycl::queue, info::queue::context, sycl::context>);
  STATIC_CHECK(
      answers_with<sycl::event, info::event::command_execution_status, info::event_command_status>);
  const sycl::context context;
  CHECK(context.get_info<info::context::devices>() == context.get_devices());
}

TEST_CASE("a class answers its own descriptors only", "[clause:info-wrong-class]") {
  STATIC_CHECK(answers<sycl::device, info::device::name>);
  STATIC_CHECK_FALSE(answers<sycl::queue, info::device::name>);
  STATIC_CHECK_FALSE(answers<sycl::device, info::platform::name>);
  STATIC_CHECK_FALSE(answers<sycl::platform, info::device::name>);
  STATIC_CHECK_FALSE(answers<sycl::context, info::queue::device>);
  STATIC_CHECK_FALSE(answers<sycl::event, info::event_profiling::command_end>);
}

TEST_CASE("a kernel answers its own descriptors only", "[clause:info-wrong-class-kernel]") {
  STATIC_CHECK(answers<sycl::kernel, info::kernel::num_args>);
  STATIC_CHECK_FALSE(answers<sycl::kernel, info::device::name>);
}

TEST_CASE("only a back end's descriptors are asked of the back end",
          "[clause:info-backend-query]") {
  STATIC_CHECK_FALSE(answers_for_backend<sycl::platform, info::platform::name>);
  STATIC_CHECK_FALSE(answers_for_backend<sycl::context, info::context::devices>);
  STATIC_CHECK_FALSE(answers_for_backend<sycl::device, info::device::name>);
  STATIC_CHECK_FALSE(answers_for_backend<sycl::queue, info::queue::device>);
  STATIC_CHECK_FALSE(answers_for_backend<sycl::event, info::event::command_execution_status>);
}

TEST_CASE("asking for the back end cannot throw", "[clause:backend-query-noexcept]") {
  STATIC_CHECK(names_backend<sycl::platform> && names_backend<sycl::context>);
  STATIC_CHECK(names_backend<sycl::device> && names_backend<sycl::queue>);
  STATIC_CHECK(names_backend<sycl::event>);
  const sycl::queue queue;
  for (const sycl::backend named :
       {sycl::platform().get_backend(), queue.get_context().get_backend(), queue.get_backend(),
        sycl::event().get_backend()})
    CHECK(named == sycl::device().get_backend());
}
