#pragma once

#include <sycl/exception.hpp>

#include <mutex>
#include <vector>

namespace refsycl::core {

/// The unconsumed asynchronous errors of one queue. Its commands keep it alive.
class error_sink {
public:
  /// An empty handler stands for the default one, which prints the errors and terminates.
  explicit error_sink(sycl::async_handler handler) : handler_(std::move(handler)) {}
  error_sink(const error_sink&) = delete;
  error_sink& operator=(const error_sink&) = delete;
  /// Prints errors that arose after their queue was destroyed: no handler may be called by then.
  /// @clause{async-error-after-queue}
  ~error_sink();

  void add(std::exception_ptr error);

  /// Passes the errors, if there are any, to the handler on this thread.
  void deliver();

  /// Notes that the queue is gone.
  void close();
  /// Whether there are errors, and no queue any more.
  bool has_orphans();

private:
  sycl::async_handler handler_;
  std::mutex mutex_;
  std::vector<std::exception_ptr> errors_;
  bool is_closed_ = false;
};

/// Writes an error that can be neither thrown nor handled to standard error.
void print_error(const std::exception_ptr& error) noexcept;

} // namespace refsycl::core
