#include "test_finder.hpp"

#include "languages.hpp"
#include "text.hpp"

#include <algorithm>

namespace clausetrace {
namespace {

constexpr std::string_view name_separators = " .:/>#+";

/// A name in which every way to join its parts reads the same.
std::string parts_of(std::string_view name) {
  std::string joined;
  for (const std::string_view part : words(name, name_separators)) joined.append(part) += ' ';
  return joined;
}

} // namespace

test_finder::test_finder(const model& traced) : traced_(traced) {
  for (std::size_t at = 0; at < traced.tests.size(); ++at) {
    const test& subject = traced.tests[at];
    exact_.emplace(subject.name, at);
    by_name_.emplace(parts_of(subject.name), at);
    if (!subject.class_name.empty()) by_full_name_.emplace(parts_of(full_name(subject)), at);
  }
}

bool test_finder::may_follow(std::string_view prefix, const test& subject) const {
  const auto parts = words(prefix, name_separators);
  if (parts.empty()) return true;
  if (!subject.class_name.empty())
    return contains(' ' + parts_of(subject.class_name), ' ' + parts_of(parts.back())) ||
           parts.back() == "py"; // pytest puts the file before a function.
  // In C++ no suite is joined to a name by a space, so such words belong to another test's name.
  return family_of(subject.where.file) != language_family::c ||
         trim(prefix).find_last_of(name_separators) == trim(prefix).size() - 1;
}

std::vector<std::size_t> test_finder::candidates(const named_test& wanted) const {
  std::vector<std::size_t> found;
  const auto look_up = [&](const index& names, const std::string& key, std::string_view prefix) {
    for (auto [entry, end] = names.equal_range(key); entry != end; ++entry) {
      const test& subject = traced_.tests[entry->second];
      const bool elsewhere =
          subject.has_source && !wanted.file.empty() && subject.where.file != wanted.file;
      if (!elsewhere && may_follow(prefix, subject)) found.push_back(entry->second);
    }
    return !found.empty();
  };
  const std::string_view name = wanted.name;
  if (look_up(exact_, wanted.name, "")) return found;
  constexpr std::size_t most_prefix_parts = 32;
  const auto parts = words(name, name_separators);
  for (std::size_t skipped = 0; skipped < std::min(parts.size(), most_prefix_parts); ++skipped) {
    const std::size_t start = parts[skipped].data() - name.data();
    const std::string rest = parts_of(name.substr(start));
    if (look_up(by_full_name_, rest, "") || look_up(by_name_, rest, name.substr(0, start))) break;
  }
  return found;
}

std::vector<std::size_t> test_finder::find(const named_test& wanted) const {
  std::vector<std::size_t> found = candidates(wanted);
  const auto prefer = [&](const auto& fits) {
    const auto is_unfit = [&](std::size_t at) { return !fits(traced_.tests[at]); };
    if (!std::ranges::all_of(found, is_unfit)) std::erase_if(found, is_unfit);
  };
  prefer([&](const test& one) { return one.where.file == wanted.group; });
  prefer([&](const test& one) { return !wanted.group.empty() && one.class_name == wanted.group; });
  prefer([&](const test& one) { return one.where.line == wanted.line; });
  return found;
}

} // namespace clausetrace
