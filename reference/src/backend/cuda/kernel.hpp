#pragma once

#include "backend/group_size.hpp"
#include "backend/interop.hpp"
#include "cuda/device.hpp"

namespace refsycl::backend::cuda {

/// A module, which is executable from the start.
class program final : public backend::program {
public:
  explicit program(std::shared_ptr<CUmod_st> handle) : handle_(std::move(handle)) {}

  void* native() const override { return handle_.get(); }

private:
  std::shared_ptr<CUmod_st> handle_;
};

/// A function of a loaded module. Its context must be current.
class entry {
public:
  entry(std::shared_ptr<CUmod_st> owner, function_handle function);

  void launch(stream_handle stream, const grid& shape, std::size_t local_memory, void** arguments);

  const std::shared_ptr<CUmod_st> module;
  CUfunc_st* const handle;
  const kernel_limits limits;

private:
  std::mutex mutex_;
  std::atomic<std::size_t> granted_local_memory_;
};

/// The context of a kernel must be current when it is made or launched.
class kernel : public backend::kernel {
public:
  void* native() const override { return entry_->handle; }
  kernel_limits limits() const override { return entry_->limits; }
  const std::shared_ptr<CUmod_st>& module() const { return entry_->module; }

  /// `body` is a SYCL kernel's argument: the body, or the address of its copy on the device.
  virtual void launch(stream_handle stream, const backend::launch& work, const void* body) = 0;
  virtual bool may_print() const = 0;

protected:
  kernel(const site& where, std::unique_ptr<entry> code) : site_(where), entry_(std::move(code)) {}

  site site_;
  std::unique_ptr<entry> entry_;
};

class sycl_kernel final : public kernel {
public:
  /// Throws `errc::build`, with the driver's log.
  sycl_kernel(const site& where, const kernel_code& code);

  kernel_limits limits() const override;
  void launch(stream_handle stream, const backend::launch& work, const void* body) override;
  bool may_print() const override { return prints_; }

private:
  entry& entry_for(std::size_t work_items);

  bool prints_, uses_local_memory_;
  /// Where the kernel has too many registers for the largest work-group, this is compiled with
  /// fewer when such a group is first launched.
  std::string narrow_text_, name_;
  std::once_flag narrowed_;
  std::unique_ptr<entry> narrow_;
};

/// A function of the program's, which keeps its module loaded.
class foreign_kernel final : public kernel {
public:
  foreign_kernel(const site& where, function_handle function);

  void launch(stream_handle stream, const backend::launch& work, const void* body) override;
  bool may_print() const override { return true; }
  std::size_t parameter_count() const { return parameter_sizes_.size(); }

private:
  std::vector<std::size_t> parameter_sizes_;
};

} // namespace refsycl::backend::cuda
