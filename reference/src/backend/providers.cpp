#include "backend/interface.hpp"

namespace refsycl::backend {

std::span<const provider> providers() { return {}; }

} // namespace refsycl::backend
