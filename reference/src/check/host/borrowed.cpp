#include "check/host/borrowed.hpp"

#include "check/host/objects.hpp"
#include "check/host/watch.hpp"

#include <cstring>

namespace refsycl::check {
namespace {

std::size_t digest_of(address_range range) {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(range.begin), range.bytes});
}

/// The memory may be the buffer's own copy on the host, so while an accessor for the host is in
/// force, no access is looked at.
class borrowed_memory final : public watch {
public:
  borrowed_memory(const sycl::detail::buffer_source& source, bool is_image)
      : watch(address_range::of(source.initial, source.bytes), source.writable),
        is_image_(is_image), digest_(digest_of(range)) {}

  void add_user(command& user, const core::requirement& need) {
    if (need.place == nullptr) {
      writer_ = {};
      ++host_users_;
      user.when_finished.emplace_back(
          [self = std::static_pointer_cast<borrowed_memory>(shared_from_this())] {
            --self->host_users_;
            self->update_interest();
          });
    } else if (need.writes && is_written && !is_image_) {
      writer_ = {user.shared_from_this(),
                 {range.begin + need.offset, need.bytes},
                 need.storage->allocated_address(need.place) + need.offset};
    }
    update_interest();
  }

  void reached(const access& made) override {
    const auto reached = address_range::of(made.address, made.bytes);
    if (made.writes) {
      digest_ = 0;
      complain("the host writes to memory that " + borrower() + " has borrowed", made.where,
               [&] { return "write of " + describe_bytes(reached); });
    } else if (is_out_of_date(reached)) {
      complain(
          "the host reads memory that a buffer has borrowed and not written back", made.where, [&] {
            return "read of " + describe_bytes(reached) + ", which the command submitted at " +
                   locate(writer_.user->submitted).file_and_line() + " has changed in the buffer";
          });
    }
  }

  void ended(ending how, site where) override {
    digest_ = 0;
    complain((how == ending::freed ? "memory is freed while " : "a variable's life ends while ") +
                 borrower() + " has borrowed it",
             locate(where).line != 0 ? where : made_,
             [&] { return "it has " + describe_bytes(range); });
  }

  void check_unchanged() {
    const std::size_t digest = digest_.exchange(0);
    if (digest == 0 || digest == digest_of(range)) return;
    const std::scoped_lock lock{checker_lock};
    complain("the memory that " + borrower() + " borrows has been changed since it was constructed",
             current_site(), [&] { return "it has " + describe_bytes(range); });
  }

private:
  /// The latest command to write the buffer on a device, if the host has not asked for it since.
  struct device_write {
    std::shared_ptr<command> user;
    address_range part; ///< Of the borrowed memory.
    const std::byte* on_device = nullptr;
    bool is_known_to_differ = false;

    bool differs_in(address_range wanted) const {
      const address_range both = part.shared_with(wanted);
      return both.bytes != 0 && std::memcmp(reinterpret_cast<const void*>(both.begin),
                                            on_device + (both.begin - part.begin), both.bytes) != 0;
    }
  };

  std::string borrower() const { return is_image_ ? "an image" : "a buffer"; }

  void update_interest() {
    set_interest(host_users_ != 0 ? interest::none
                 : writer_.user   ? interest::all
                                  : interest::writes);
  }

  /// Many programs read their inputs while a buffer has them, and get the same on every device. So
  /// a read counts only if it would give something else on a device that works in this memory.
  bool is_out_of_date(address_range read) {
    hasten(*std::shared_ptr{writer_.user});
    if (!minds(false) || !writer_.user->is_finished) return false;
    if (!std::exchange(writer_.is_known_to_differ, true) && !writer_.differs_in(range)) {
      writer_ = {};
      update_interest();
      return false;
    }
    return writer_.differs_in(read);
  }

  /// @clause{buffer-host-data-exclusive} @clause{image-host-data-exclusive}
  void complain(const std::string& summary, site where,
                const std::function<std::string()>& detail) const {
    report(is_image_ ? clause{"image-host-data-exclusive"} : clause{"buffer-host-data-exclusive"},
           summary, where, [&] {
             return std::vector{detail(), std::string{is_image_ ? "the image" : "the buffer"} +
                                              " was constructed at " +
                                              locate(made_).file_and_line()};
           });
  }

  const bool is_image_;
  const site made_ = current_site();
  std::atomic<std::size_t> digest_; ///< Of the first contents. Zero once it has been of use.
  std::size_t host_users_ = 0;
  device_write writer_;
};

borrowed_memory* borrowed_by(const core::storage& contents) {
  return static_cast<borrowed_memory*>(contents.observer_state.get());
}

/// @clause{buffer-host-data-size} @clause{image-host-data-size}
bool check_host_data_size(const sycl::detail::buffer_source& source, bool is_image) {
  const std::optional<shortfall> fault =
      shortfall_of(address_range::of(source.initial, source.bytes));
  // @clause{buffer-host-data-exclusive}
  if (!fault) return true;
  report(is_image ? clause{"image-host-data-size"} : clause{"buffer-host-data-size"},
         std::string{is_image ? "the image" : "the buffer"} +
             (fault->is_dead ? " is constructed from an object whose life has ended"
                             : " is larger than the object that it is constructed from"),
         current_site(), [&] { return std::vector{"it takes " + fault->details}; });
  return false;
}

/// @clause{usm-device-memory-on-host}
bool check_is_for_host(const void* host_data) {
  const allocation* const memory = arena::find(host_data);
  if (memory == nullptr || memory->use != allocation::role::usm ||
      memory->kind != sycl::usm::alloc::device)
    return true;
  report(clause{"usm-device-memory-on-host"}, "the host data is in device memory", current_site());
  return false;
}

} // namespace

void borrowing_begins(core::storage& contents) {
  const bool is_image = std::exchange(next_buffer_is_image, false);
  const auto& source = contents.source();
  if (source.initial == nullptr || source.bytes == 0 || !check_is_for_host(source.initial) ||
      !check_host_data_size(source, is_image) || source.mutex != nullptr)
    return;
  const auto memory = std::make_shared<borrowed_memory>(source, is_image);
  contents.observer_state = memory;
  // Shared memory cannot end too soon, and the program may have it back before the buffer ends.
  if (!source.initial_owner && arena::find(source.initial) == nullptr)
    memory->open(watch::interest::writes);
}

void borrowing_ends(core::storage& contents) {
  if (borrowed_memory* const memory = borrowed_by(contents)) memory->close();
}

void note_use_of_borrowed(command& user, const core::requirement& need) {
  if (borrowed_memory* const memory = borrowed_by(*need.storage); memory && memory->is_open())
    memory->add_user(user, need);
}

void check_borrowed_unchanged(core::storage& contents) {
  if (borrowed_memory* const memory = borrowed_by(contents)) memory->check_unchanged();
}

} // namespace refsycl::check
