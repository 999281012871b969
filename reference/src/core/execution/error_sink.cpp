#include "core/execution/error_sink.hpp"

#include "core/execution/graph_edit.hpp"

#include <cstdio>

namespace refsycl::core {

error_sink::~error_sink() {
  // @clause{async-error-after-queue}
  for (const auto& error : errors_) print_error(error);
  // The last task of a queue that is long gone may be dropped in the middle of an edit.
  if (handler_ || !errors_.empty())
    graph_edit::dispose(std::make_shared<std::pair<sycl::async_handler, decltype(errors_)>>(
        std::move(handler_), std::move(errors_)));
}

void error_sink::add(std::exception_ptr error) {
  const std::scoped_lock lock{mutex_};
  errors_.push_back(std::move(error));
}

// @clause{async-error-delivery}
void error_sink::deliver() {
  sycl::exception_list list;
  {
    const std::scoped_lock lock{mutex_};
    // @clause{async-error-once}
    errors_.swap(sycl::detail::exception_access::errors(list));
  }
  // @clause{async-handler-idle}
  if (list.size() == 0) return;
  // @clause{async-handler-may-throw}
  // @clause{async-handler-callable} @clause{async-handler-default}
  if (handler_) return handler_(std::move(list));
  // @clause{async-handler-default-report}
  for (const auto& error : list) print_error(error);
  // @clause{async-handler-default}
  std::terminate();
}

void error_sink::close() {
  const std::scoped_lock lock{mutex_};
  is_closed_ = true;
}

bool error_sink::has_orphans() {
  const std::scoped_lock lock{mutex_};
  return is_closed_ && !errors_.empty();
}

// @clause{async-handler-default-report}
void print_error(const std::exception_ptr& error) noexcept {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    std::fprintf(stderr, "refsycl: unhandled asynchronous error: %s\n", known.what());
  } catch (...) {
    std::fputs("refsycl: unhandled asynchronous error of an unknown type\n", stderr);
  }
}

} // namespace refsycl::core
