#include "check/memory/history.hpp"

#include "check/device/commands.hpp"

namespace refsycl::check {

void report_race(const allocation& memory, const access& made, stamp other, reach distance) {
  const bool other_on_host = other.when >= first_host_segment;
  const bool on_device = std::this_thread::get_id() == device().thread;
  const auto the_other = [&](const std::string& whose) {
    std::string line = std::string{"the other access: "} +
                       (other.atomic_reach() != reach::none ? "atomic " : "") +
                       (other.writes != 0 ? "write" : "read") + " at " +
                       locate(other.where()).file_and_line() + ", " + whose;
    if (other.atomic_reach() != reach::none && made.atomic != reach::none)
      line += "; the memory scope does not include both";
    return line;
  };

  if (on_device && device().order.in_step(other.when))
    return report_access(
        clause{"work-item-data-race"}, "two work-items reach the same memory in no order", &memory,
        made, [&] {
          return the_other(distance == reach::device
                               ? "by a work-item that no barrier can order with this one"
                               : "by another work-item of the work-group, with no barrier between");
        });
  const auto whose = [&] {
    return the_other(other_on_host ? "on the host" : "in " + describe_command_of(other.when));
  };
  if ((on_device || this_thread.host_task != nullptr) &&
      (!other_on_host || is_host_task_segment(other.when)))
    return report_access(clause{"command-data-race"},
                         "two commands reach the same memory in no order", &memory, made, whose);
  report_access(clause{"usm-host-device-race"},
                "the host and a command reach the same memory in no order", &memory, made, whose);
}

void report_no_value(const allocation& memory, const access& made) {
  // @clause{buffer-uninitialized-read}
  if (memory.use == allocation::role::local)
    report_access(clause{"local-accessor-uninitialized-read"},
                  "local memory is read before it is written", &memory, made);
  // @clause{buffer-uninitialized-read}
  else if (memory.use == allocation::role::usm)
    report_access(clause{"usm-uninitialized-read"}, "USM is read before it is written", &memory,
                  made);
  // @clause{buffer-uninitialized-read}
  else if (memory.was_discarded)
    report_access(clause{"accessor-no-init-unwritten"},
                  "an element is read that has not been written since no_init", &memory, made);
  else
    report_access(clause{"buffer-uninitialized-read"},
                  "an element of a buffer is read before it is written", &memory, made);
}

} // namespace refsycl::check
