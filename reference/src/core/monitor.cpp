#include "core/monitor.hpp"

namespace refsycl::core {
namespace {

struct unmonitored final : observer, policy {};

constinit unmonitored defaults;
constinit observer* installed_observer = &defaults;
constinit policy* installed_policy = &defaults;

} // namespace

void install_monitor(observer& events, policy& choices) {
  installed_observer = &events;
  installed_policy = &choices;
}

observer& the_observer() { return *installed_observer; }

policy& the_policy() { return *installed_policy; }

} // namespace refsycl::core
