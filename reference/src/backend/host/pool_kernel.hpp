#pragma once

#include "host/thread_pool.hpp"

namespace refsycl::backend::host {

/// A kernel whose code is part of the process, and runs on the thread pool.
class pool_kernel : public kernel {
public:
  /// The command that carries out a launch of it. The command may outlive the kernel.
  virtual std::shared_ptr<command> plan(const launch& work) const = 0;
};

inline std::size_t volume(const extent& sizes) { return sizes[0] * sizes[1] * sizes[2]; }

/// A command that calls `run(first, last)` for each chunk of its units.
template <class Run>
std::shared_ptr<command> make_command(std::size_t units, std::size_t grain, Run run) {
  class command_of final : public command {
  public:
    command_of(std::size_t count, std::size_t least, Run&& work)
        : command(count, least), run_(std::move(work)) {}

  private:
    void run(std::size_t first, std::size_t last) override { run_(first, last); }

    Run run_;
  };
  return std::make_shared<command_of>(units, grain, std::move(run));
}

} // namespace refsycl::backend::host
