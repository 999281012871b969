#pragma once

namespace sycl::detail {

enum class scan_kind { inclusive, exclusive };

template <class T>
struct scan_result {
  T prefix; ///< Meaningless for the first work-item of an exclusive scan.
  T total;
};

} // namespace sycl::detail
