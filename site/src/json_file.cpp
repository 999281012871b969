#include "json_file.hpp"

#include "files.hpp"

namespace clausetrace {

nlohmann::json read_json(const std::string& file) {
  constexpr int max_depth = 64;
  // The parser's own callback would take time that is quadratic in the length of an array.
  auto whole = nlohmann::json::parse(read_text(file));
  std::vector<std::pair<const nlohmann::json*, int>> open{{&whole, 0}};
  while (!open.empty()) {
    const auto [value, depth] = open.back();
    open.pop_back();
    if (depth > max_depth) throw std::invalid_argument("it is nested deeper than the limit of 64");
    if (value->is_structured())
      for (const nlohmann::json& inner : *value) open.emplace_back(&inner, depth + 1);
  }
  return whole;
}

} // namespace clausetrace
