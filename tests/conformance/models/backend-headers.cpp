#include <sycl/sycl.hpp>

// Nothing else has been included yet.
using general_program = decltype(sycl::queue().get_backend());

#ifdef SYCL_BACKEND_OPENCL
#include <sycl/backend/opencl.hpp>
#endif

#include <catch2/catch_test_macros.hpp>

TEST_CASE("A back end's header brings its interoperability and its own types",
          "[clause:model-backend-headers]") {
  STATIC_CHECK(std::is_same_v<general_program, sycl::backend>);
#ifdef SYCL_BACKEND_OPENCL
  STATIC_CHECK(std::is_same_v<decltype(sycl::get_native<sycl::backend::opencl>(sycl::context())),
                              cl_context>);
#endif
}
