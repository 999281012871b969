#pragma once

#include <sycl/detail/runtime/clause.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace refsycl::core {
class context;
}

namespace sycl {

class context;

namespace detail {
struct exception_access;
}

/// The error codes of the `sycl` category.
/// @clause{errc-values} @clause{errc-meanings} @clause{enumeration-types}
enum class errc : int {
  success = 0,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch,
};

/// The category of `errc`. Its name is "sycl".
/// @clause{errc-category}
const std::error_category& sycl_category() noexcept;

/// The error code of `value` in `sycl_category()`.
std::error_code make_error_code(errc value) noexcept;

/// An error reported by the runtime: a code, a message and perhaps a context.
/// @clause{exception-synchronous} @clause{exception-code} @clause{exception-what}
/// @clause{exception-context}
class exception : public virtual std::exception {
public:
  exception(std::error_code code, const std::string& what);
  exception(std::error_code code, const char* what);
  exception(std::error_code code);
  exception(int value, const std::error_category& category, const std::string& what);
  exception(int value, const std::error_category& category, const char* what);
  exception(int value, const std::error_category& category);

  exception(context owner, std::error_code code, const std::string& what);
  exception(context owner, std::error_code code, const char* what);
  exception(context owner, std::error_code code);
  exception(context owner, int value, const std::error_category& category, const std::string& what);
  exception(context owner, int value, const std::error_category& category, const char* what);
  exception(context owner, int value, const std::error_category& category);

  const std::error_code& code() const noexcept { return code_; }
  const std::error_category& category() const noexcept { return code_.category(); }
  const char* what() const noexcept override;

  bool has_context() const noexcept { return context_ != nullptr; }
  /// Throws `errc::invalid` if there is none.
  /// @clause{exception-no-context}
  context get_context() const;

private:
  friend detail::exception_access;

  std::error_code code_;
  std::shared_ptr<const std::string> what_; // Shared, so that copying cannot throw.
  std::shared_ptr<refsycl::core::context> context_;
  std::int64_t native_code_ = 0;
};

/// The asynchronous errors given to one call of an `async_handler`.
/// @clause{exception-list}
class exception_list {
public:
  using value_type = std::exception_ptr;
  using reference = value_type&;
  using const_reference = const value_type&;
  using size_type = std::size_t;
  using iterator = std::vector<value_type>::const_iterator;
  using const_iterator = iterator;

  size_type size() const { return errors_.size(); }
  iterator begin() const { return errors_.begin(); }
  iterator end() const { return errors_.end(); }

private:
  friend detail::exception_access;

  std::vector<value_type> errors_;
};

/// Receives the asynchronous errors of a queue or a context.
/// @clause{async-handler-callable}
using async_handler = std::function<void(exception_list)>;

namespace detail {

/// Throws the exception that a clause demands. Its message ends in `[clause:ID]`.
[[noreturn]] void raise(errc code, clause rule, std::string_view message);

/// Throws for a call that a driver refused, keeping the driver's own code.
[[noreturn]] void raise_native(errc code, std::int64_t native_code, std::string_view message);

struct exception_access {
  static std::int64_t& native_code(exception& error) { return error.native_code_; }
  static std::vector<std::exception_ptr>& errors(exception_list& list) { return list.errors_; }
};

} // namespace detail
} // namespace sycl

template <>
struct std::is_error_code_enum<sycl::errc> : std::true_type {};
