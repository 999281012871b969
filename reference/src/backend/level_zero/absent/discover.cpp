#include "backend/interface.hpp"

namespace refsycl::backend {

discovery discover_level_zero() {
  return {{}, {"RefSYCL was built without the Level Zero headers (level_zero/ze_api.h)"}};
}

} // namespace refsycl::backend
