#pragma once

#include <sycl/context.hpp>
#include <sycl/detail/runtime/information.hpp>
#include <sycl/kernel_id.hpp>
#include <sycl/range.hpp>

#include <cstdint>
#include <string>

namespace refsycl::core {
struct bundled_kernel;
}

namespace sycl {

/// How far the images of a kernel bundle have been translated.
/// @clause{bundle-states}
enum class bundle_state : int { input, object, executable };

class queue;

template <bundle_state State>
class kernel_bundle;

/// One kernel of an executable bundle.
class kernel : public detail::handle<kernel, const refsycl::core::bundled_kernel>,
               public detail::with_information<kernel> {
public:
  kernel() = delete;

  /// @clause{kernel-object-origin}
  backend get_backend() const noexcept;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  using with_information::get_info;

  /// The value of a descriptor of `info::kernel_device_specific`. Builds the kernel if need be.
  /// @clause{kernel-info-incompatible}
  /// @clause{kernel-info-queries}
  template <class Param>
  typename Param::return_type get_info(const device& target) const {
    return Param::query(*this, target);
  }

  /// The value of a descriptor that depends on the shape of a launch.
  /// @clause{dialect-resident-groups}
  /// @{
  template <class Param>
  typename Param::return_type ext_oneapi_get_info(const queue& target, const range<1>& group_size,
                                                  std::size_t local_bytes) const {
    return Param::query(*this, target, group_size.size(), local_bytes);
  }
  template <class Param, int Dimensions>
    requires(Dimensions > 1)
  typename Param::return_type ext_oneapi_get_info(const queue& target,
                                                  const range<Dimensions>& group_size,
                                                  std::size_t local_bytes) const {
    return Param::query(*this, target, group_size.size(), local_bytes);
  }
  /// @}

private:
  friend detail::handle_access;
  using handle::handle;
};

namespace detail {

/// The answers to the device-specific queries. Each member is named after its descriptor.
/// @clause{kernel-info-queries}
struct kernel_facts {
  std::size_t work_group_size, preferred_work_group_size_multiple, private_mem_size;
  range<3> compile_work_group_size;
  std::uint32_t max_num_sub_groups, compile_num_sub_groups;
  std::uint32_t max_sub_group_size, compile_sub_group_size;
};

kernel_facts facts_of(const kernel& subject, const device& target);

template <auto Member>
struct kernel_fact {
  using return_type = std::remove_reference_t<decltype(std::declval<kernel_facts&>().*Member)>;
  static return_type query(const kernel& subject, const device& target) {
    return facts_of(subject, target).*Member;
  }
};

} // namespace detail

namespace info::kernel {

/// Only for a kernel that came from a back end. @clause{kernel-info-native-only}
struct num_args {
  using return_type = std::uint32_t;
  static return_type query(const sycl::kernel& subject);
};

/// The kernel's attributes with their arguments, separated by spaces.
/// @clause{kernel-info-attribute-text} @clause{kernel-info-attribute-format}
struct attributes {
  using return_type = std::string;
  static return_type query(const sycl::kernel& subject);
};

} // namespace info::kernel

namespace info::kernel_device_specific {

/// Only for custom devices and built-in kernels, of which there are none.
struct global_work_size {
  using return_type = range<3>;
  [[noreturn]] static return_type query(const sycl::kernel& subject, const sycl::device& target);
};

/// @clause{kernel-info-work-group-size}
struct work_group_size : detail::kernel_fact<&detail::kernel_facts::work_group_size> {};
struct preferred_work_group_size_multiple
    : detail::kernel_fact<&detail::kernel_facts::preferred_work_group_size_multiple> {};
/// @clause{kernel-info-attributes}
struct compile_work_group_size
    : detail::kernel_fact<&detail::kernel_facts::compile_work_group_size> {};
/// @clause{kernel-info-private-memory}
struct private_mem_size : detail::kernel_fact<&detail::kernel_facts::private_mem_size> {};

/// @clause{kernel-info-sub-groups}
struct max_num_sub_groups : detail::kernel_fact<&detail::kernel_facts::max_num_sub_groups> {};
struct compile_num_sub_groups : detail::kernel_fact<&detail::kernel_facts::compile_num_sub_groups> {
};
struct max_sub_group_size : detail::kernel_fact<&detail::kernel_facts::max_sub_group_size> {};
struct compile_sub_group_size : detail::kernel_fact<&detail::kernel_facts::compile_sub_group_size> {
};

} // namespace info::kernel_device_specific

namespace ext::oneapi::experimental::info::kernel_queue_specific {

/// How many work-groups of that shape the device has room for at once, at least.
/// @clause{dialect-resident-groups}
struct max_num_work_groups {
  using return_type = std::size_t;
  static return_type query(const sycl::kernel& subject, const sycl::queue& target,
                           std::size_t group_size, std::size_t local_bytes);
};

} // namespace ext::oneapi::experimental::info::kernel_queue_specific
} // namespace sycl

template <>
struct std::hash<sycl::kernel> : sycl::detail::identity_hash<sycl::kernel> {};
