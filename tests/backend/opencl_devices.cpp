// OpenCL's platforms, devices, extensions and memory, as SYCL shows them.

#include "backend/opencl_objects.hpp"
#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <CL/cl_ext.h>

#include <algorithm>

using namespace cl_test;
using sycl::opencl::has_extension;

namespace {

std::vector<sycl::device> devices_of(cl_platform_id platform, cl_device_type type) {
  std::vector<cl_device_id> ids(64);
  cl_uint count = 0;
  if (clGetDeviceIDs(platform, type, 64, ids.data(), &count) != CL_SUCCESS) return {};
  std::vector<sycl::device> made;
  made.reserve(count);
  for (cl_uint i = 0; i < count; ++i) made.push_back(sycl::make_device<opencl>(ids[i]));
  return made;
}

/// Checks that an action throws one of the two errors for a missing feature.
template <class Action>
void check_unsupported(Action action) {
  try {
    action();
    FAIL("nothing was thrown");
  } catch (const sycl::exception& error) {
    CHECK((error.code() == sycl::errc::feature_not_supported ||
           error.code() == sycl::errc::kernel_not_supported));
  }
}

class in_fours;

struct devices : fixture {
  sycl::device device = queue.get_device();
  sycl::platform platform = device.get_platform();
  cl_platform_id platform_id = sycl::get_native<opencl>(platform);

  template <class Descriptor>
  void check_same(cl_device_info name) const {
    CHECK(device.get_info<Descriptor>() ==
          info<typename Descriptor::return_type>(clGetDeviceInfo, device_id.get(), name));
  }

  bool lists(const std::string& name) const {
    const auto list =
        ' ' + info<std::string>(clGetDeviceInfo, device_id.get(), CL_DEVICE_EXTENSIONS) + ' ';
    return list.find(' ' + name + ' ') != std::string::npos;
  }
};

} // namespace

TEST_CASE("each platform of the loader is one of SYCL's", "[clause:opencl-platforms-visible]") {
  std::vector<cl_platform_id> ids(64);
  cl_uint count = 0;
  REQUIRE(clGetPlatformIDs(64, ids.data(), &count) == CL_SUCCESS);
  const auto listed = sycl::platform::get_platforms();
  for (cl_uint i = 0; i < count; ++i) {
    const auto made = sycl::make_platform<opencl>(ids[i]);
    CHECK(made.get_backend() == opencl);
    CHECK(std::ranges::count(listed, made) == 1);
  }
}

TEST_CASE_METHOD(devices, "a platform has the devices that OpenCL lists for it",
                 "[clause:opencl-platforms]") {
  CHECK(devices_of(platform_id, CL_DEVICE_TYPE_ALL) == platform.get_devices());
}

TEST_CASE_METHOD(devices, "an id gives back the object that it came from",
                 "[clause:interop-same-object][clause:opencl-make-device]") {
  CHECK(sycl::make_platform<opencl>(platform_id) == platform);
  CHECK(sycl::make_device<opencl>(device_id.get()) == device);
  CHECK(sycl::get_native<opencl>(sycl::make_platform<opencl>(platform_id)) == platform_id);
  CHECK(native(sycl::make_device<opencl>(device_id.get())) == device_id);
}

TEST_CASE_METHOD(devices, "a queue brings its OpenCL context, device and platform",
                 "[clause:opencl-resources]") {
  const auto theirs = native(queue);
  CHECK(info<cl_context>(clGetCommandQueueInfo, theirs.get(), CL_QUEUE_CONTEXT) ==
        context_id.get());
  CHECK(info<cl_device_id>(clGetCommandQueueInfo, theirs.get(), CL_QUEUE_DEVICE) ==
        device_id.get());
  for (const sycl::device& member : context.get_devices())
    CHECK(info<cl_platform_id>(clGetDeviceInfo, native(member).get(), CL_DEVICE_PLATFORM) ==
          platform_id);

  sycl::buffer<int> values{1};
  increment(queue, values).wait();
  for (const auto& memory : native(values))
    CHECK(info<cl_context>(clGetMemObjectInfo, memory.get(), CL_MEM_CONTEXT) == context_id.get());
}

TEST_CASE_METHOD(devices, "versions and device types are the driver's",
                 "[clause:opencl-versions][clause:opencl-device-type]") {
  using enum sycl::info::device_type;
  check_same<sycl::info::device::version>(CL_DEVICE_VERSION);
  CHECK(platform.get_info<sycl::info::platform::version>() ==
        info<std::string>(clGetPlatformInfo, platform_id, CL_PLATFORM_VERSION));

  const auto type = info<cl_device_type>(clGetDeviceInfo, device_id.get(), CL_DEVICE_TYPE);
  CHECK(device.is_cpu() == ((type & CL_DEVICE_TYPE_CPU) != 0));
  CHECK(device.is_gpu() == ((type & CL_DEVICE_TYPE_GPU) != 0));
  CHECK(platform.get_devices(cpu) == devices_of(platform_id, CL_DEVICE_TYPE_CPU));
  CHECK(platform.get_devices(gpu) == devices_of(platform_id, CL_DEVICE_TYPE_GPU));
  CHECK(platform.get_devices(accelerator) == devices_of(platform_id, CL_DEVICE_TYPE_ACCELERATOR));
  CHECK(platform.get_devices(custom) == devices_of(platform_id, CL_DEVICE_TYPE_CUSTOM));
  CHECK(platform.get_devices(automatic) == devices_of(platform_id, CL_DEVICE_TYPE_DEFAULT));
  CHECK(platform.get_devices(all) == devices_of(platform_id, CL_DEVICE_TYPE_ALL));
}

TEST_CASE_METHOD(devices, "a device's limits are the driver's", "[clause:opencl-limits]") {
  namespace about = sycl::info::device;
  check_same<about::global_mem_size>(CL_DEVICE_GLOBAL_MEM_SIZE);
  check_same<about::local_mem_size>(CL_DEVICE_LOCAL_MEM_SIZE);
  check_same<about::max_mem_alloc_size>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  check_same<about::max_work_group_size>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  check_same<about::max_compute_units>(CL_DEVICE_MAX_COMPUTE_UNITS);
}

TEST_CASE("child: has_extension on another back end", "[.]") {
  const sycl::device device;
  CHECK_ERRC(backend_mismatch, has_extension(device, "cl_khr_icd"));
  CHECK_ERRC(backend_mismatch, has_extension(device.get_platform(), "cl_khr_icd"));
}

TEST_CASE_METHOD(devices, "extensions are found by their whole names, and decide the aspects",
                 "[clause:opencl-has-extension][clause:opencl-extension-aspects]") {
  for (const char* name : {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_fp", "cl_khr_int64_base_atomics"})
    CHECK(has_extension(device, name) == lists(name));
  CHECK(has_extension(platform, "cl_khr_icd"));
  CHECK_FALSE(has_extension(platform, "cl_khr"));
  CHECK(device.has(sycl::aspect::fp16) == lists("cl_khr_fp16"));
  CHECK(device.has(sycl::aspect::atomic64) ==
        (lists("cl_khr_int64_base_atomics") && lists("cl_khr_int64_extended_atomics")));
  for (const sycl::aspect aspect : {sycl::aspect::fp16, sycl::aspect::atomic64})
    if (platform.get_devices().size() == 1) CHECK(platform.has(aspect) == device.has(aspect));
  CHECK(support::run_child("child: has_extension on another back end",
                           {"ONEAPI_DEVICE_SELECTOR=host:*"})
            .succeeded());
}

TEST_CASE_METHOD(devices, "a device has doubles if its driver has, and never images",
                 "[clause:opencl-fp64-aspect][clause:opencl-no-images]") {
  CHECK(device.has(sycl::aspect::fp64) == lists("cl_khr_fp64"));
  CHECK_FALSE(device.has(sycl::aspect::image));
}

TEST_CASE_METHOD(devices, "a kernel with half needs its extension",
                 "[clause:opencl-half-types][clause:opencl-extension-use]") {
  STATIC_CHECK(sycl::half1::size() + sycl::half2::size() + sycl::half3::size() +
                   sycl::half4::size() + sycl::half8::size() + sycl::half16::size() ==
               34);
  support::device_array<sycl::half> value{queue, 1, sycl::half{1.5F}};
  const auto square = [&] { queue.single_task([at = value.data()] { *at *= *at; }).wait(); };
  if (lists("cl_khr_fp16")) {
    square();
    CHECK(static_cast<float>(value.read()[0]) == 2.25F);
  } else {
    check_unsupported(square);
  }
}

TEST_CASE_METHOD(devices, "one extension is used through SYCL, and another through OpenCL",
                 "[clause:opencl-extension-use]") {
  if (has_extension(platform, "cl_khr_icd"))
    CHECK_FALSE(
        info<std::string>(clGetPlatformInfo, platform_id, CL_PLATFORM_ICD_SUFFIX_KHR).empty());

  using counter =
      sycl::atomic_ref<long, sycl::memory_order::relaxed, sycl::memory_scope::work_group>;
  support::device_array<long> value{queue, 1, 1L << 40};
  const auto add = [&] { queue.single_task([at = value.data()] { counter{* at} += 1; }).wait(); };
  if (device.has(sycl::aspect::atomic64)) {
    add();
    CHECK(value.read()[0] == (1L << 40) + 1);
  } else {
    check_unsupported(add);
  }
}

TEST_CASE_METHOD(devices, "a kernel may require a size of sub-group that the device lists",
                 "[clause:kernel-compatible][clause:optional-feature-list]") {
  const auto sizes = device.get_info<sycl::info::device::sub_group_sizes>();
  if (std::ranges::count(sizes, 4) == 0) SKIP("the device has no sub-groups of four");
  queue
      .parallel_for<in_fours>(sycl::nd_range<1>{4, 4},
                              [](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(4)]] {})
      .wait();
  CHECK(sycl::is_compatible<in_fours>(device));
}

TEST_CASE_METHOD(devices, "writing to an image of three dimensions needs its extension",
                 "[clause:opencl-3d-image-writes][clause:opencl-extension-use]") {
  if (device.has(sycl::aspect::image) && lists("cl_khr_3d_image_writes"))
    SKIP("the device can do it");
  sycl::unsampled_image<3> image{sycl::image_format::r32b32g32a32_sint, sycl::range{2, 2, 2}};
  check_unsupported([&] {
    queue.submit([&](sycl::handler& cgh) {
      const sycl::unsampled_image_accessor<sycl::int4, 3, sycl::access_mode::write> out{image, cgh};
      cgh.single_task([=] { out.write(sycl::int4{0}, sycl::int4{1}); });
    });
  });
}

TEST_CASE_METHOD(fixture, "a kernel has four regions of memory",
                 "[clause:opencl-memory-regions][clause:opencl-constant-memory]"
                 "[clause:opencl-no-qualifiers]") {
#if defined(__kernel) || defined(__read_only) || defined(__write_only) || defined(__read_write)
  FAIL("a qualifier of OpenCL C is defined");
#endif
  using sycl::access_mode, sycl::target;
  using sycl::access::address_space, sycl::access::decorated;
  STATIC_CHECK(std::is_same_v<sycl::accessor<int, 1, access_mode::read>::reference, const int&>);
  STATIC_CHECK(
      std::is_same_v<sycl::accessor<int, 1, access_mode::read, target::constant_buffer>::reference,
                     const int&>);
  STATIC_CHECK_FALSE(
      std::is_assignable_v<sycl::multi_ptr<int, address_space::generic_space, decorated::no>&,
                           sycl::constant_ptr<int>>);
  using table_accessor = sycl::accessor<int, 1, access_mode::read, target::constant_buffer>;
  STATIC_CHECK(std::is_same_v<decltype(std::declval<table_accessor>().get_pointer()),
                              sycl::constant_ptr<int>>);
  std::vector<int> values{4, 5};
  sycl::buffer table{values};
  sycl::buffer<int> result{1};
  queue.submit([&](sycl::handler& cgh) {
    const auto constant =
        table.get_access<sycl::access_mode::read, sycl::target::constant_buffer>(cgh);
    const sycl::accessor global{result, cgh};
    const sycl::local_accessor<int> local{1, cgh};
    cgh.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      int own = 100;
      const auto to_own =
          sycl::address_space_cast<address_space::private_space, decorated::yes>(&own);
      *local.get_multi_ptr<decorated::yes>().get_decorated() = 20;
      *global.get_multi_ptr<decorated::yes>().get_decorated() =
          *to_own.get_decorated() + local[0] + constant[1];
    });
  });
  CHECK(support::contents(result) == std::vector{125});
}

TEST_CASE_METHOD(fixture, "a kernel gets the pointer behind an accessor",
                 "[clause:opencl-native-accessor][clause:opencl-kernel-native-types]"
                 "[clause:interop-classes]") {
  using sycl::access_mode, sycl::target;
  const auto points_to_int = []<class... Accessors>() {
    return (std::is_same_v<sycl::remove_decoration_t<sycl::backend_return_t<opencl, Accessors>>,
                           int*> &&
            ...);
  };
  STATIC_CHECK(
      points_to_int.operator()<sycl::accessor<int>, sycl::local_accessor<int>,
                               sycl::accessor<int, 1, access_mode::read, target::constant_buffer>,
                               sycl::accessor<int, 1, access_mode::read_write, target::local>>());

  std::vector<int> zeros(3), values{4, 5};
  sycl::buffer result{zeros}, table{values};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor tail{result, cgh, sycl::range{2}, sycl::id{1}};
    const auto constant = table.get_access<access_mode::read, target::constant_buffer>(cgh);
    const sycl::local_accessor<int> local{2, cgh};
    cgh.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      local[1] = 8;
      sycl::get_native<opencl>(tail)[1] =
          sycl::get_native<opencl>(local)[1] + sycl::get_native<opencl>(constant)[1];
    });
  });
  CHECK(support::contents(result) == std::vector{0, 13, 0});
}
