// What RefSYCL decides about its back ends.

#include "support/errors.hpp"

namespace {

struct opencl_name : sycl::info::device::name {
  static constexpr sycl::backend backend = sycl::backend::opencl;
};

template <sycl::backend Backend, class T>
constexpr bool takes = requires { typename sycl::backend_input_t<Backend, T>; };

template <sycl::backend Backend, class T>
constexpr bool gives = requires { typename sycl::backend_return_t<Backend, T>; };

template <sycl::backend Backend, class... Types>
constexpr bool exchanges = ((takes<Backend, Types> && gives<Backend, Types>) && ...);

template <sycl::backend Backend, class... Types>
constexpr bool lacks = ((!takes<Backend, Types> && !gives<Backend, Types>) && ...);

} // namespace

TEST_CASE("each back end has its macro and is active",
          "[clause:backend-macros][clause:backend-vendor-names]") {
  STATIC_CHECK(SYCL_BACKEND_EXT_REFSYCL_HOST == 1);
  STATIC_CHECK(SYCL_EXT_REFSYCL_BACKEND_HOST == 1);
  STATIC_CHECK(SYCL_EXT_REFSYCL_BACKEND_LEVEL_ZERO == 1);
#ifdef SYCL_EXT_ONEAPI_BACKEND_LEVEL_ZERO
  FAIL("the macro that promises Intel's interface for Level Zero is defined");
#endif
  STATIC_CHECK(std::is_enum_v<sycl::ext::refsycl::level_zero::ownership>);
  STATIC_CHECK(SYCL_BACKEND_OPENCL == 1);
  STATIC_CHECK(SYCL_BACKEND_EXT_ONEAPI_LEVEL_ZERO == 1);
  STATIC_CHECK(SYCL_EXT_REFSYCL_BACKEND_NATIVE_CPU == 1);
  STATIC_CHECK(SYCL_BACKEND_EXT_ONEAPI_NATIVE_CPU == 1);
  STATIC_CHECK(SYCL_EXT_REFSYCL_BACKEND_CUDA == 1);
  STATIC_CHECK(SYCL_BACKEND_EXT_ONEAPI_CUDA == 1);
  STATIC_CHECK(sycl::is_backend_active<sycl::backend::ext_oneapi_cuda>::value);
  STATIC_CHECK(sycl::is_backend_active<sycl::backend::ext_oneapi_native_cpu>::value);
  STATIC_CHECK(sycl::is_backend_active<sycl::backend::ext_refsycl_host>::value);
  STATIC_CHECK(sycl::is_backend_active<sycl::backend::opencl>::value);
  STATIC_CHECK(sycl::is_backend_active<sycl::backend::ext_oneapi_level_zero>::value);
}

TEST_CASE("each back end has native types for its own set of classes",
          "[clause:interop-supported-classes]") {
  using namespace sycl;
  constexpr auto cl = backend::opencl, ze = backend::ext_oneapi_level_zero;
  using bundle = kernel_bundle<bundle_state::executable>;
  using code = device_image<bundle_state::executable>;
  using reader = unsampled_image_accessor<int4, 1, access_mode::read>;
  using sampler = sampled_image_accessor<int4, 1>;
  STATIC_CHECK(exchanges<cl, platform, device, context, queue, event, buffer<int>, kernel, bundle,
                         sampled_image<>, unsampled_image<>>);
  STATIC_CHECK((gives<cl, accessor<int>> && gives<cl, local_accessor<int>>));
  STATIC_CHECK(lacks<cl, code, reader, sampler, stream, device_event>);
  STATIC_CHECK(exchanges<ze, platform, device, context, queue, event, buffer<int>, kernel, bundle>);
  STATIC_CHECK(lacks<ze, code, sampled_image<>, unsampled_image<>, accessor<int>,
                     local_accessor<int>, reader, sampler, stream, device_event>);
}

TEST_CASE("the host device has no native objects", "[clause:interop-host]") {
  constexpr auto host = sycl::backend::ext_refsycl_host;
  CHECK_ERRC(feature_not_supported, sycl::make_device<host>(nullptr));
  CHECK_ERRC(feature_not_supported, sycl::make_platform<host>(nullptr));
  CHECK_ERRC(feature_not_supported, sycl::make_context<host>(nullptr));
  CHECK_ERRC(feature_not_supported, sycl::get_native<host>(sycl::buffer<int>{1}));
  CHECK_ERRC(feature_not_supported, sycl::get_native<host>(sycl::unsampled_image<1>{
                                        sycl::image_format::r32b32g32a32_sint, sycl::range{1}}));
  const sycl::queue queue;
  const sycl::context context = queue.get_context();
  if (queue.get_backend() == sycl::backend::opencl)
    CHECK(sycl::get_native<sycl::backend::opencl>(context.get_platform()) != nullptr);
  if (queue.get_backend() != host) return;
  CHECK_ERRC(feature_not_supported, sycl::get_native<host>(queue));
  CHECK_ERRC(feature_not_supported, sycl::get_native<host>(context));
  CHECK_ERRC(feature_not_supported, sycl::get_native<host>(sycl::event{}));
  CHECK_ERRC(feature_not_supported, sycl::make_queue<host>(nullptr, context));
  CHECK_ERRC(feature_not_supported, sycl::make_event<host>(nullptr, context));
}

TEST_CASE("a descriptor of one back end is refused by the others", "[clause:backend-mismatch]") {
  const sycl::device device;
  if (device.get_backend() == sycl::backend::opencl)
    CHECK(device.get_backend_info<opencl_name>() == device.get_info<sycl::info::device::name>());
  else
    CHECK_ERRC(backend_mismatch, device.get_backend_info<opencl_name>());
}

TEST_CASE("an interop_handle has no unsampled image of another back end",
          "[clause:interop-handle-unsampled-mismatch]") {
  using reader = sycl::unsampled_image_accessor<sycl::int4, 1, sycl::access_mode::read>;
  sycl::queue queue;
  if (queue.get_backend() == sycl::backend::opencl || !queue.get_device().has(sycl::aspect::image))
    SKIP("it needs images on a back end other than OpenCL");
  sycl::unsampled_image<1> image{sycl::image_format::r32b32g32a32_sint, sycl::range{1}};
  std::error_code code;
  queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([&code, pixels = reader{image, cgh}](const sycl::interop_handle& handle) {
      try {
        handle.get_native_mem<sycl::backend::opencl>(pixels);
      } catch (const sycl::exception& error) {
        code = error.code();
      }
    });
  });
  queue.wait();
  CHECK(code == sycl::errc::backend_mismatch);
}
