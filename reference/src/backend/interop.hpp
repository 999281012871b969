#pragma once

// What a back end adds to share objects with a program that also calls the driver. Its platforms
// derive from `interop_platform` and its contexts from `interop_context`. A handle that belongs to
// another context than the one that adopts it is an error, `errc::invalid`.

#include "backend/interface.hpp"

namespace refsycl::backend {

/// A driver's object that the program made.
struct foreign {
  void* handle = nullptr;
  /// Whether the program hands over the duty to destroy it. Ignored where references are counted:
  /// there, the back end takes one of its own.
  bool owned = false;
};

enum class program_state : std::uint8_t { input, object, executable };

/// Code that is held by the driver.
class program : public object {};

class interop_context : public context {
public:
  struct adopted_channel {
    std::unique_ptr<backend::channel> channel; ///< In order, even if the driver's queue is not.
    device* target;
    bool in_order, profiling; ///< What the driver's queue is.
  };

  struct adopted_kernel {
    std::unique_ptr<backend::kernel> kernel; ///< Launched with `launch::explicit_arguments`.
    std::size_t argument_count;
    std::string name{};
  };

  /// Memory of the program's, which a buffer reads once and may write back to. The calls block.
  class adopted_memory : public object {
  public:
    virtual std::size_t size() const = 0;
    /// Each transfers the first bytes of the memory.
    virtual void read(std::span<std::byte> to) = 0;
    virtual void write(std::span<const std::byte> from) = 0;
  };

  /// The handles for `get_native`: one, unless the driver has a context for each device.
  virtual std::vector<void*> export_natives() const { return {export_native()}; }

  /// `target` is null unless the program named the queue's device.
  virtual adopted_channel adopt_channel(foreign queue, device* target) = 0;
  /// Core only polls and waits for the result, which may outlive the context.
  virtual event_ptr adopt_event(foreign event) = 0;
  virtual std::unique_ptr<adopted_memory> adopt_memory(foreign memory) = 0;
  /// Called once for each device that runs the kernel.
  virtual adopted_kernel adopt_kernel(foreign kernel, device& target) = 0;
  /// Compiles and links as far as `state`. Throws `errc::invalid` for code that is past it, and
  /// `errc::build`.
  virtual std::unique_ptr<program> adopt_program(foreign code, program_state state,
                                                 std::span<device* const> targets) = 0;

  /// Compiles or builds one input, or links objects, and leaves them as they are.
  virtual std::unique_ptr<program> translate(std::span<program* const> sources, program_state to,
                                             std::span<device* const> targets) = 0;
  /// The program from which a loaded or adopted kernel was made. Its handle is null if the driver
  /// no longer has one.
  virtual std::unique_ptr<program> program_of(kernel& member) = 0;

  /// The driver's form of memory for part of an allocation. `owner` keeps the allocation alive, and
  /// may be dropped on any thread once no reference to the result is left.
  virtual std::unique_ptr<object> view(void* memory, std::size_t bytes,
                                       std::shared_ptr<const void> owner) = 0;
};

class interop_platform : public platform {
public:
  struct adopted_context {
    std::unique_ptr<interop_context> context; ///< Null if the handle is another platform's.
    std::vector<device*> devices;
  };

  /// `devices` is empty unless the program named the context's devices, which are this platform's.
  virtual adopted_context adopt_context(foreign context, std::span<device* const> devices) = 0;
};

} // namespace refsycl::backend
