#include "support/errors.hpp"

#include <cstdint>
#include <type_traits>

namespace {

/// Calls `check(constant)` with a back end that has native objects, and is not the queue's.
template <class Check>
void with_another_backend(const sycl::queue& queue, Check check) {
  using enum sycl::backend;
  if (queue.get_backend() == opencl)
    check(std::integral_constant<sycl::backend, ext_refsycl_host>{});
  else
    check(std::integral_constant<sycl::backend, opencl>{});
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

struct opencl_name : sycl::info::device::name {
  static constexpr sycl::backend backend = sycl::backend::opencl;
};

} // namespace

TEST_CASE("each back end has its macro and is active", "[clause:backend-macros]") {
  STATIC_CHECK(SYCL_BACKEND_EXT_REFSYCL_HOST == 1);
  STATIC_CHECK(SYCL_BACKEND_OPENCL == 1);
  STATIC_CHECK(SYCL_BACKEND_EXT_ONEAPI_LEVEL_ZERO == 1);
  STATIC_CHECK(sycl::is_backend_active<sycl::backend::ext_refsycl_host>::value);
  STATIC_CHECK(sycl::is_backend_active<sycl::backend::opencl>::value);
  STATIC_CHECK(sycl::is_backend_active<sycl::backend::ext_oneapi_level_zero>::value);
}

TEST_CASE("the aliases name the members of backend_traits", "[clause:interop-traits]") {
  using traits = sycl::backend_traits<sycl::backend::opencl>;
  using buffer = sycl::buffer<int>;
  STATIC_CHECK(std::is_same_v<sycl::backend_input_t<sycl::backend::opencl, buffer>,
                              traits::input_type<buffer>>);
  STATIC_CHECK(std::is_same_v<sycl::backend_return_t<sycl::backend::opencl, buffer>,
                              traits::return_type<buffer>>);
}

TEST_CASE("an object has no native form in another back end",
          "[clause:interop-get-native-mismatch][clause:interop-make-mismatch]") {
  sycl::queue queue;
  const sycl::context context = queue.get_context();
  const sycl::event event = queue.submit([](sycl::handler&) {});
  with_another_backend(queue, [&](auto constant) {
    constexpr sycl::backend other = constant;
    CHECK_ERRC(backend_mismatch, sycl::get_native<other>(context.get_platform()));
    CHECK_ERRC(backend_mismatch, sycl::get_native<other>(queue.get_device()));
    CHECK_ERRC(backend_mismatch, sycl::get_native<other>(context));
    CHECK_ERRC(backend_mismatch, sycl::get_native<other>(queue));
    CHECK_ERRC(backend_mismatch, sycl::get_native<other>(event));

    CHECK_ERRC(backend_mismatch, sycl::make_queue<other>({}, context));
    CHECK_ERRC(backend_mismatch, sycl::make_event<other>({}, context));
    CHECK_ERRC(backend_mismatch, sycl::make_buffer<other, int>({}, context));
    CHECK_ERRC(backend_mismatch, sycl::make_kernel<other>({}, context));
    CHECK_ERRC(backend_mismatch,
               sycl::make_kernel_bundle<other, sycl::bundle_state::executable>({}, context));
  });
}

TEST_CASE("the host device has no native objects", "[clause:interop-host]") {
  constexpr auto host = sycl::backend::ext_refsycl_host;
  CHECK_ERRC(feature_not_supported, sycl::make_device<host>(nullptr));
  if (const sycl::queue queue; queue.get_backend() == host)
    CHECK_ERRC(feature_not_supported, sycl::get_native<host>(queue));
}

TEST_CASE("a descriptor of one back end is refused by the others", "[clause:backend-mismatch]") {
  const sycl::device device;
  if (device.get_backend() == sycl::backend::opencl)
    CHECK(device.get_backend_info<opencl_name>() == device.get_info<sycl::info::device::name>());
  else
    CHECK_ERRC(backend_mismatch, device.get_backend_info<opencl_name>());
}

TEST_CASE("only the runtime makes an interop_handle", "[clause:interop-handle-not-constructible]") {
  STATIC_CHECK_FALSE(std::is_default_constructible_v<sycl::interop_handle>);
  STATIC_CHECK_FALSE(std::is_aggregate_v<sycl::interop_handle>);
}

TEST_CASE("an interop_handle serves its queue's back end alone",
          "[clause:interop-handle-backend][clause:interop-handle-mismatch]") {
  sycl::queue queue;
  sycl::buffer<int> values{1};
  with_another_backend(queue, [&](auto constant) {
    constexpr sycl::backend other = constant;
    sycl::backend seen = other;
    std::vector<std::error_code> codes;
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor data{values, cgh};
      cgh.host_task([&, data](const sycl::interop_handle& handle) {
        seen = handle.get_backend();
        codes = {code_of([&] { handle.get_native_queue<other>(); }),
                 code_of([&] { handle.get_native_device<other>(); }),
                 code_of([&] { handle.get_native_context<other>(); }),
                 code_of([&] { handle.get_native_mem<other>(data); })};
      });
    });
    queue.wait();
    CHECK(seen == queue.get_backend());
    CHECK(codes == std::vector(4, make_error_code(sycl::errc::backend_mismatch)));
  });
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
}
