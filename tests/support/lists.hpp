#pragma once

// Comparisons of the lists that information queries return, whose order is unspecified.

#include <algorithm>
#include <vector>

namespace support {

template <typename T>
bool contains(const std::vector<T>& list, const T& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

template <typename T>
bool contains_all(const std::vector<T>& list, const std::vector<T>& values) {
  return std::all_of(values.begin(), values.end(),
                     [&](const T& value) { return contains(list, value); });
}

template <typename T>
bool same_elements(const std::vector<T>& a, const std::vector<T>& b) {
  return std::is_permutation(a.begin(), a.end(), b.begin(), b.end());
}

} // namespace support
