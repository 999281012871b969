#include "backend/interface.hpp"

refsycl::backend::discovery refsycl::backend::discover_opencl() {
  return {.platforms = {},
          .remarks = {"this copy of RefSYCL was built without the OpenCL headers"}};
}
