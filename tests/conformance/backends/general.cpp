// Back ends and interoperability, as far as a program can go without calling a driver.

#include "support/errors.hpp"
#include "support/observations.hpp"

#include <cstdint>
#include <cstdlib>
#include <limits>
#include <type_traits>

TEST_CASE("back ends are named by a scoped enumeration", "[clause:backend-enumeration]") {
  STATIC_CHECK(std::is_enum_v<sycl::backend>);
  STATIC_CHECK_FALSE(std::is_convertible_v<sycl::backend, long>);
}

TEST_CASE("code that names a back end is guarded by its macro",
          "[clause:backend-macro-available][clause:backend-non-generic]") {
#ifdef SYCL_BACKEND_OPENCL
  STATIC_CHECK(std::is_same_v<decltype(sycl::backend::opencl), sycl::backend>);
#else
  // Without its macro the back end is not available, so no platform has it.
  const auto is_opencl = []<class Backend>(Backend backend) {
    if constexpr (requires { Backend::opencl; })
      return backend == Backend::opencl;
    else
      return false;
  };
  for (const sycl::platform& platform : sycl::platform::get_platforms())
    CHECK_FALSE(is_opencl(platform.get_backend()));
#endif
}

TEST_CASE("only the runtime makes an interop_handle", "[clause:interop-handle-not-constructible]") {
  STATIC_CHECK_FALSE(std::is_default_constructible_v<sycl::interop_handle>);
  STATIC_CHECK_FALSE(std::is_aggregate_v<sycl::interop_handle>);
}

TEST_CASE("an interop_handle knows the back end of its queue", "[clause:interop-handle-backend]") {
  STATIC_CHECK(noexcept(std::declval<const sycl::interop_handle&>().get_backend()));
  sycl::queue queue;
  std::vector<sycl::backend> seen;
  queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([&](const sycl::interop_handle& handle) { seen = {handle.get_backend()}; });
  });
  queue.wait();
  CHECK(seen == std::vector{queue.get_backend()});
}

#ifdef SYCL_BACKEND_OPENCL

namespace {

constexpr sycl::backend opencl = sycl::backend::opencl;

sycl::queue queue_of_another_backend() {
  for (const sycl::device& device : sycl::device::get_devices())
    if (device.get_backend() != opencl) return sycl::queue{device};
  SKIP("every device is OpenCL's");
  return sycl::queue{};
}

template <class Function>
std::error_code code_of(Function function) {
  try {
    function();
  } catch (const sycl::exception& error) {
    return error.code();
  }
  return {};
}

template <class T, std::size_t Bytes, bool Signed>
constexpr bool is_integer =
    std::is_integral_v<T> && sizeof(T) == Bytes && std::is_signed_v<T> == Signed;

template <class T>
using input = const sycl::backend_input_t<opencl, T>&;

template <class T>
using result = sycl::backend_return_t<opencl, T>;

/// For unevaluated operands.
template <class T>
const T& some() {
  std::abort();
}

template <class Accessor>
constexpr bool has_native_memory =
    requires(const sycl::interop_handle& handle, const Accessor& subject) {
      handle.get_native_mem<opencl>(subject);
    };

} // namespace

TEST_CASE("the OpenCL back end is active", "[clause:opencl-active]") {
  STATIC_CHECK(SYCL_BACKEND_OPENCL == 1);
  STATIC_CHECK(sycl::is_backend_active<opencl>::value);
}

TEST_CASE("the aliases name the members of backend_traits",
          "[clause:interop-traits][clause:interop-traits-specialized]") {
  using traits = sycl::backend_traits<sycl::backend::opencl>;
  using buffer = sycl::buffer<int>;
  STATIC_CHECK(std::is_same_v<sycl::backend_input_t<sycl::backend::opencl, buffer>,
                              traits::input_type<buffer>>);
  STATIC_CHECK(std::is_same_v<sycl::backend_return_t<sycl::backend::opencl, buffer>,
                              traits::return_type<buffer>>);
}

TEST_CASE("get_native gives the return type of the traits",
          "[clause:interop-get-native][clause:interop-classes]") {
  CHECK_TYPE(result<sycl::platform>, sycl::get_native<opencl>(some<sycl::platform>()));
  CHECK_TYPE(result<sycl::queue>, sycl::get_native<opencl>(some<sycl::queue>()));
  CHECK_TYPE(result<sycl::event>, sycl::get_native<opencl>(some<sycl::event>()));
  CHECK_TYPE(result<sycl::buffer<int>>, sycl::get_native<opencl>(some<sycl::buffer<int>>()));
}

TEST_CASE("each make function gives its class, with or without its last argument",
          "[clause:interop-make]") {
  using sycl::async_handler, sycl::buffer, sycl::bundle_state, sycl::context, sycl::device,
      sycl::event, sycl::kernel, sycl::platform, sycl::queue;
  using bundle = sycl::kernel_bundle<bundle_state::object>;
  const auto check = [](const context& owner, const async_handler& on_error, const event& ready,
                        input<platform> p, input<device> d, input<context> c, input<queue> q,
                        input<event> e, input<buffer<int>> m, input<kernel> k, input<bundle> b) {
    CHECK_TYPE(platform, sycl::make_platform<opencl>(p));
    CHECK_TYPE(device, sycl::make_device<opencl>(d));
    CHECK_TYPE(context, sycl::make_context<opencl>(c));
    CHECK_TYPE(context, sycl::make_context<opencl>(c, on_error));
    CHECK_TYPE(queue, sycl::make_queue<opencl>(q, owner));
    CHECK_TYPE(queue, sycl::make_queue<opencl>(q, owner, on_error));
    CHECK_TYPE(event, sycl::make_event<opencl>(e, owner));
    CHECK_TYPE(buffer<int>, sycl::make_buffer<opencl, int>(m, owner));
    CHECK_TYPE(buffer<int>, sycl::make_buffer<opencl, int>(m, owner, ready));
    CHECK_TYPE(kernel, sycl::make_kernel<opencl>(k, owner));
    CHECK_TYPE(bundle, sycl::make_kernel_bundle<opencl, bundle_state::object>(b, owner));
  };
  check(context{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {});
}

TEST_CASE("an object has no native form in another back end",
          "[clause:interop-get-native-mismatch]") {
  sycl::queue queue = queue_of_another_backend();
  const sycl::context context = queue.get_context();
  CHECK_ERRC(backend_mismatch, sycl::get_native<opencl>(context.get_platform()));
  CHECK_ERRC(backend_mismatch, sycl::get_native<opencl>(queue.get_device()));
  CHECK_ERRC(backend_mismatch, sycl::get_native<opencl>(context));
  CHECK_ERRC(backend_mismatch, sycl::get_native<opencl>(queue));
  CHECK_ERRC(backend_mismatch, sycl::get_native<opencl>(queue.submit([](sycl::handler&) {})));
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(context);
  CHECK_ERRC(backend_mismatch, sycl::get_native<opencl>(bundle));
  for (const sycl::kernel_id& id : bundle.get_kernel_ids())
    CHECK_ERRC(backend_mismatch, sycl::get_native<opencl>(bundle.get_kernel(id)));
}

TEST_CASE("a context of another back end takes no native object",
          "[clause:interop-make-mismatch]") {
  const sycl::context context = queue_of_another_backend().get_context();
  CHECK_ERRC(backend_mismatch, sycl::make_queue<opencl>({}, context));
  CHECK_ERRC(backend_mismatch, sycl::make_event<opencl>({}, context));
  CHECK_ERRC(backend_mismatch, sycl::make_buffer<opencl, int>({}, context));
  CHECK_ERRC(backend_mismatch, sycl::make_kernel<opencl>({}, context));
  CHECK_ERRC(backend_mismatch,
             sycl::make_kernel_bundle<opencl, sycl::bundle_state::executable>({}, context));
}

TEST_CASE("a context of another back end takes no native image", "[clause:interop-make-mismatch]") {
  [](const auto& context) {
    if constexpr (requires { make_unsampled_image<opencl>({}, context); }) {
      CHECK_ERRC(backend_mismatch, make_unsampled_image<opencl>({}, context));
      CHECK_ERRC(backend_mismatch, make_sampled_image<opencl>({}, context, {}));
    } else {
      SKIP("images have no interoperability");
    }
  }(queue_of_another_backend().get_context());
}

TEST_CASE("an interop_handle gives the native types of queues and buffers",
          "[clause:interop-handle-available]") {
  using sycl::access_mode, sycl::target;
  using plane = sycl::buffer<int, 2>;
  CHECK_TYPE(result<sycl::queue>, some<sycl::interop_handle>().get_native_queue<opencl>());
  CHECK_TYPE(result<sycl::device>, some<sycl::interop_handle>().get_native_device<opencl>());
  CHECK_TYPE(result<sycl::context>, some<sycl::interop_handle>().get_native_context<opencl>());
  CHECK_TYPE(result<plane>,
             some<sycl::interop_handle>().get_native_mem<opencl>(some<sycl::accessor<int, 2>>()));
  STATIC_CHECK(has_native_memory<sycl::accessor<int, 1, access_mode::read, target::device>>);
  STATIC_CHECK_FALSE(
      has_native_memory<sycl::accessor<int, 1, access_mode::read, target::host_task>>);
}

TEST_CASE("the functions for images have the types of their classes",
          "[clause:interop-make][clause:interop-handle-available]") {
  []<int D>(const auto& owner) {
    using sampled = sycl::sampled_image<D>;
    using unsampled = sycl::unsampled_image<D>;
    using sampler = sycl::sampled_image_accessor<sycl::int4, D>;
    using reader = sycl::unsampled_image_accessor<sycl::int4, D, sycl::access_mode::read>;
    if constexpr (requires { make_unsampled_image<opencl>({}, owner); }) {
      CHECK_TYPE(unsampled, make_unsampled_image<opencl>({}, owner));
      CHECK_TYPE(unsampled, make_unsampled_image<opencl>({}, owner, sycl::event{}));
      CHECK_TYPE(sampled, make_sampled_image<opencl>({}, owner, {}));
      CHECK_TYPE(sampled, make_sampled_image<opencl>({}, owner, {}, sycl::event{}));
      CHECK_TYPE(result<sampled>,
                 some<sycl::interop_handle>().get_native_mem<opencl>(some<sampler>()));
      CHECK_TYPE(result<unsampled>,
                 some<sycl::interop_handle>().get_native_mem<opencl>(some<reader>()));
    } else {
      SKIP("images have no interoperability");
    }
  }.operator()<1>(sycl::context{});
}

TEST_CASE("an interop_handle serves its queue's back end alone",
          "[clause:interop-handle-mismatch]") {
  sycl::queue queue = queue_of_another_backend();
  sycl::buffer<int> values{1};
  std::vector<std::error_code> codes;
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor data{values, cgh};
    cgh.host_task([&codes, data](const sycl::interop_handle& handle) {
      codes = {code_of([&] { handle.get_native_queue<opencl>(); }),
               code_of([&] { handle.get_native_device<opencl>(); }),
               code_of([&] { handle.get_native_context<opencl>(); }),
               code_of([&] { handle.get_native_mem<opencl>(data); })};
    });
  });
  queue.wait();
  CHECK(codes == std::vector(4, make_error_code(sycl::errc::backend_mismatch)));
}

TEST_CASE("an interop_handle has no image of another back end",
          "[clause:interop-handle-mismatch]") {
  sycl::queue queue = queue_of_another_backend();
  if (!queue.get_device().has(sycl::aspect::image)) SKIP("the device lacks aspect::image");
  const sycl::int4 pixel{};
  sycl::sampled_image<1> image{&pixel, sycl::image_format::r32b32g32a32_sint, {}, sycl::range{1}};
  std::error_code code;
  [&]<class Accessor>() {
    if constexpr (has_native_memory<Accessor>) {
      queue.submit([&](sycl::handler& cgh) {
        cgh.host_task([&code, pixels = Accessor{image, cgh}](const sycl::interop_handle& handle) {
          code = code_of([&] { handle.get_native_mem<opencl>(pixels); });
        });
      });
    } else {
      SKIP("images have no interoperability");
    }
  }.operator()<sycl::sampled_image_accessor<sycl::int4, 1>>();
  queue.wait();
  CHECK(code == sycl::errc::backend_mismatch);
}

TEST_CASE("the scalar aliases have OpenCL C's sizes", "[clause:opencl-scalar-aliases]") {
  namespace cl = sycl::opencl;
  STATIC_CHECK((is_integer<cl::cl_char, 1, true> && is_integer<cl::cl_uchar, 1, false>));
  STATIC_CHECK((is_integer<cl::cl_short, 2, true> && is_integer<cl::cl_ushort, 2, false>));
  STATIC_CHECK((is_integer<cl::cl_int, 4, true> && is_integer<cl::cl_uint, 4, false>));
  STATIC_CHECK((is_integer<cl::cl_long, 8, true> && is_integer<cl::cl_ulong, 8, false>));
  STATIC_CHECK(std::is_same_v<cl::cl_bool, bool>);
  STATIC_CHECK(std::is_same_v<cl::cl_half, sycl::half>);
  STATIC_CHECK(std::is_same_v<cl::cl_float, float>);
  STATIC_CHECK(std::is_same_v<cl::cl_double, double>);
  STATIC_CHECK((std::numeric_limits<cl::cl_float>::is_iec559 && sizeof(cl::cl_float) == 4));
  STATIC_CHECK((std::numeric_limits<cl::cl_double>::is_iec559 && sizeof(cl::cl_double) == 8));
  CHECK(sycl::bit_cast<std::uint16_t>(cl::cl_half{-1.5F}) == 0xbe00);
}

TEST_CASE("half is rounded as OpenCL rounds it", "[clause:opencl-half-arithmetic]") {
  if (!sycl::device{}.has(sycl::aspect::fp16)) SKIP("the device lacks aspect::fp16");
  support::check_on_host_and_device([](support::observer& seen) {
    seen.expect(static_cast<float>(sycl::half{2049.0F}), 2048.0F);
    seen.expect(static_cast<float>(sycl::half{2051.0F}), 2052.0F);
    seen.expect(static_cast<int>(sycl::half{-2.75F}), -2);
    seen.expect(sycl::exp(sycl::half{1.0F}), sycl::half{2.71828F}, 8191);
  });
}

#endif
