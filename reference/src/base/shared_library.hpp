#pragma once

#include <dlfcn.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace refsycl {

/// A library that is opened at run time, so that a program also starts on a machine without it.
class shared_library {
public:
  /// Why a library or one of its functions is not there.
  struct unavailable : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  /// Throws `unavailable`. The code stays mapped until the process ends: a driver's threads and
  /// exit handlers outlive any owner of ours.
  explicit shared_library(std::string name)
      : name_(std::move(name)),
        handle_(dlopen(name_.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE)) {
    if (!handle_)
      throw unavailable(dlerror()); // NOLINT(concurrency-mt-unsafe): per thread in glibc and musl
  }

  /// The function with this name, or null.
  template <typename Function>
  Function* find(const char* symbol) const {
    return reinterpret_cast<Function*>(dlsym(handle_.get(), symbol));
  }

  /// The function with this name. Throws `unavailable`.
  template <typename Function>
  Function* require(const char* symbol) const {
    if (auto* function = find<Function>(symbol)) return function;
    throw unavailable(name_ + " has no function " + symbol);
  }

private:
  struct closer {
    void operator()(void* handle) const { dlclose(handle); }
  };

  std::string name_;
  std::unique_ptr<void, closer> handle_;
};

} // namespace refsycl
