#include <sycl/exception.hpp>

#include <array>

namespace sycl {
namespace {

class category final : public std::error_category {
public:
  // @clause{errc-category}
  const char* name() const noexcept override { return "sycl"; }

  std::string message(int value) const override {
    static constexpr std::array messages{"success",
                                         "runtime error",
                                         "kernel error",
                                         "accessor error",
                                         "invalid nd-range",
                                         "event error",
                                         "invalid kernel argument",
                                         "build failed",
                                         "invalid use of the API",
                                         "memory allocation failed",
                                         "platform error",
                                         "profiling error",
                                         "feature not supported",
                                         "kernel not supported",
                                         "back end mismatch"};
    const auto index = static_cast<std::size_t>(value);
    return index < messages.size() ? messages[index] : "unknown SYCL error";
  }
};

} // namespace

// @clause{errc-category}
const std::error_category& sycl_category() noexcept {
  // Never destroyed: the destructors of static objects may still raise errors.
  static const auto* const instance = new category; // NOLINT(bugprone-unhandled-exception-at-new)
  return *instance;
}

// @clause{errc-category}
std::error_code make_error_code(errc value) noexcept {
  return {static_cast<int>(value), sycl_category()};
}

// @clause{exception-code} @clause{exception-what}
exception::exception(std::error_code code, const std::string& what)
    : code_(code), what_(std::make_shared<const std::string>(what)) {}

exception::exception(std::error_code code, const char* what) : exception(code, std::string{what}) {}

exception::exception(std::error_code code) : exception(code, code.message()) {}

exception::exception(int value, const std::error_category& category, const std::string& what)
    : exception({value, category}, what) {}

exception::exception(int value, const std::error_category& category, const char* what)
    : exception({value, category}, what) {}

exception::exception(int value, const std::error_category& category)
    : exception(std::error_code{value, category}) {}

// @clause{exception-what}
const char* exception::what() const noexcept { return what_ ? what_->c_str() : ""; }

// @clause{exception-synchronous}
void detail::raise(errc code, clause rule, std::string_view message) {
  throw exception{code, std::string{message} + " [clause:" + rule.id() + "]"};
}

void detail::raise_native(errc code, std::int64_t native_code, std::string_view message) {
  exception error{code, std::string{message}};
  exception_access::native_code(error) = native_code;
  throw std::move(error);
}

} // namespace sycl
