#include "check/host/final_data.hpp"

#include "check/host/objects.hpp"
#include "check/host/watch.hpp"

namespace refsycl::check {
namespace {

struct final_destination final : watch {
  explicit final_destination(address_range range) : watch(range, true) {}

  void ended(ending /*how*/, site where) override { end = where; }

  const site chosen = current_site();
  const std::optional<shortfall> fault = shortfall_of(range);
  std::optional<site> end;
};

std::map<const core::buffer*, std::shared_ptr<final_destination>>& final_destinations() {
  static auto* const instance =
      new std::map<const core::buffer*, std::shared_ptr<final_destination>>;
  return *instance;
}

} // namespace

void set_final_range(const core::buffer& subject, address_range destination) {
  if (const auto old = final_destinations().extract(&subject)) old.mapped()->close();
  if (destination.begin == 0 || destination.bytes == 0) return;
  const auto next = std::make_shared<final_destination>(destination);
  if (!next->fault) next->open(watch::interest::none);
  final_destinations().emplace(&subject, next);
}

/// @clause{buffer-final-data-room}
void check_write_back(const core::buffer& subject) {
  const auto found = final_destinations().find(&subject);
  if (found == final_destinations().end()) return;
  const final_destination& target = *found->second;
  if (!target.fault && !target.end) return;
  report(clause{"buffer-final-data-room"},
         target.end || target.fault->is_dead
             ? "the destination of a write-back is an object whose life has ended"
             : "a write-back reaches past the end of its destination",
         target.chosen, [&] {
           return std::vector{target.end ? "it ended at " + locate(*target.end).file_and_line()
                                         : "write of " + target.fault->details,
                              "the write-back is at " + locate(current_site()).file_and_line()};
         });
}

} // namespace refsycl::check
