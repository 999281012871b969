#pragma once

#include <sycl/info/enums.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace refsycl::core {

/// A value of `ONEAPI_DEVICE_SELECTOR`: terms `[!]BACKEND:DEVICE[,DEVICE]...`, separated by `;`.
/// A device is admitted if a plain term matches it, or there is none, and no `!` term does.
class device_filter {
public:
  /// Throws `errc::invalid`, naming the term, if the text is malformed.
  explicit device_filter(std::string_view text);

  /// False if no device of the back end can be admitted, so that its loader need not be opened.
  bool may_admit(std::string_view backend) const;
  /// Whether a term asks for the back end by its name.
  bool names(std::string_view backend) const;

  /// `index` counts the back end's devices, across its platforms.
  bool admits(std::string_view backend, sycl::info::device_type type, std::size_t index) const;

private:
  struct pattern {
    std::string backend;
    std::optional<sycl::info::device_type> type;
    std::optional<std::size_t> index;

    bool covers(std::string_view name) const { return backend == "*" || backend == name; }
  };

  void add_term(const std::string& term);

  std::vector<pattern> wanted_, refused_;
};

} // namespace refsycl::core
