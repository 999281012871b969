#pragma once

// Assertions about synchronous and asynchronous SYCL errors.

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>

#include <exception>
#include <memory>
#include <string>
#include <vector>

namespace support {

/// Matches a `sycl::exception` whose code is the given `errc`.
class has_errc : public Catch::Matchers::MatcherBase<sycl::exception> {
public:
  explicit has_errc(sycl::errc expected) : expected_(expected) {}

  bool match(const sycl::exception& error) const override { return error.code() == expected_; }

  std::string describe() const override {
    return "has the error code \"" + sycl::make_error_code(expected_).message() + '"';
  }

private:
  sycl::errc expected_;
};

/// Records the `what()` of each asynchronous error that reaches its handler.
class error_log {
public:
  /// An `async_handler` that may outlive the log.
  sycl::async_handler handler() const {
    return [messages = messages_](const sycl::exception_list& errors) {
      for (const std::exception_ptr& error : errors) {
        try {
          std::rethrow_exception(error);
        } catch (const std::exception& caught) {
          messages->emplace_back(caught.what());
        }
      }
    };
  }

  const std::vector<std::string>& messages() const { return *messages_; }

private:
  std::shared_ptr<std::vector<std::string>> messages_ =
      std::make_shared<std::vector<std::string>>();
};

} // namespace support

/// Checks that an expression throws a `sycl::exception`: `CHECK_ERRC(invalid, f(a, b))`.
#define CHECK_ERRC(code, ...)                                                                      \
  CHECK_THROWS_MATCHES((__VA_ARGS__), ::sycl::exception, ::support::has_errc(::sycl::errc::code))
