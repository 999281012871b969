#pragma once

#include "core/program/bundle.hpp"
#include "core/system/interop.hpp"

namespace refsycl::core {

/// A kernel that the program made with the driver, on each device for which it was built.
struct foreign_kernel {
  /// Throws the driver's error if it was built for none of `candidates`.
  foreign_kernel(const std::shared_ptr<context>& owner, backend::foreign theirs,
                 std::span<device* const> candidates);

  sycl::kernel_id id() const { return {sycl::detail::from_core_t{}, handle, name}; }

  void* handle;
  const char* name = "";
  std::size_t parameter_count = 0;
  std::map<const device*, std::shared_ptr<const loaded_kernel>> loaded;
};

/// A driver's program, with those of its kernels that were adopted.
class foreign_image final : public device_image {
public:
  using program_ptr = std::shared_ptr<backend::program>;

  foreign_image(program_ptr code, sycl::bundle_state state, std::vector<device*> devices,
                std::vector<foreign_kernel> members = {});

  const void* identity() const override { return program->native() ? program->native() : this; }
  bool runs_on(const device& target) const override;
  image_list translate(const image_list& images, sycl::bundle_state to, context& owner,
                       std::span<device* const> targets) const override;
  const loaded_kernel& load(const sycl::kernel_id& id, context& owner,
                            device& target) const override;
  std::size_t argument_count(const sycl::kernel_id& id) const override;
  void enqueue(command_group& group, const sycl::kernel_id& id, sycl::detail::kernel_form form,
               const sycl::detail::launch_shape& shape) const override;

  const program_ptr program;

private:
  const foreign_kernel& member(const sycl::kernel_id& id) const;

  sycl::bundle_state state_;
  std::vector<device*> devices_;
  std::vector<foreign_kernel> members_;
};

backend::program_state program_state_of(sycl::bundle_state state);

} // namespace refsycl::core
