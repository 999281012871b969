// The members of `exception` that involve a context. The rest are below the back ends, which throw
// it.

#include <sycl/context.hpp>

namespace sycl {

exception::exception(context owner, std::error_code code, const std::string& what)
    : exception(code, what) {
  // @clause{exception-context}
  context_ = detail::handle_access::core(owner);
}

exception::exception(context owner, std::error_code code, const char* what)
    : exception(std::move(owner), code, std::string{what}) {}

exception::exception(context owner, std::error_code code)
    : exception(std::move(owner), code, code.message()) {}

exception::exception(context owner, int value, const std::error_category& category,
                     const std::string& what)
    : exception(std::move(owner), {value, category}, what) {}

exception::exception(context owner, int value, const std::error_category& category,
                     const char* what)
    : exception(std::move(owner), {value, category}, what) {}

exception::exception(context owner, int value, const std::error_category& category)
    : exception(std::move(owner), std::error_code{value, category}) {}

context exception::get_context() const {
  if (!has_context())
    raise(errc::invalid, detail::clause{"exception-no-context"}, "the exception has no context");
  return detail::handle_access::make<context>(context_);
}

} // namespace sycl
