#pragma once

#include <clausetrace/model.hpp>

namespace clausetrace {

/// A test as a mutation report names it.
struct named_test {
  std::string name;
  std::string group{}; ///< The key that it is listed under: a file, a class or nothing.
  std::string file{};  ///< That key as the model names the file, if there is such a file.
  int line = 0;
};

/// Finds the tests of the results that a mutation report means. Runners put a class or a suite
/// before a name in many ways, and the two reports seldom come from the same one.
class test_finder {
public:
  explicit test_finder(const model& traced);

  /// Indices into model::tests. Several if nothing tells namesakes apart.
  std::vector<std::size_t> find(const named_test& wanted) const;

private:
  using index = std::multimap<std::string, std::size_t, std::less<>>;

  std::vector<std::size_t> candidates(const named_test& wanted) const;
  bool may_follow(std::string_view prefix, const test& subject) const;

  const model& traced_;
  index exact_, by_full_name_, by_name_;
};

} // namespace clausetrace
