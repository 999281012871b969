#pragma once

#include "base/process.hpp"

#include <algorithm>
#include <string_view>

namespace refsycl::compiler {

using words_view = std::initializer_list<std::string_view>;

inline bool is_one_of(std::string_view word, words_view choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

inline bool starts_with_one_of(std::string_view word, words_view prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return word.starts_with(prefix); });
}

/// Removes the prefix, if the word has it.
inline bool consume(std::string_view& word, std::string_view prefix) {
  if (!word.starts_with(prefix)) return false;
  word.remove_prefix(prefix.size());
  return true;
}

inline void append(command& words, const command& more) {
  words.insert(words.end(), more.begin(), more.end());
}

} // namespace refsycl::compiler
