#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace clausetrace {

/// The values that a template shows. An empty text or list counts as false.
struct view {
  view() = default;
  view(std::initializer_list<std::pair<const char*, std::string>> values) : texts(values) {}

  view& set(const char* name, std::string text) {
    texts.emplace_back(name, std::move(text));
    return *this;
  }
  view& flag(const char* name, bool value) { return set(name, value ? "yes" : ""); }
  view& list(const char* name, std::vector<view> items) {
    lists.emplace_back(name, std::move(items));
    return *this;
  }

  std::vector<std::pair<const char*, std::string>> texts;
  std::vector<std::pair<const char*, std::vector<view>>> lists;
};

/// The Mustache templates of a folder. For each list `x` they also see the flag `has_x`.
class templates {
public:
  explicit templates(std::string folder);
  ~templates();

  std::string render(const std::string& name, const view& values);

private:
  struct parsed;
  std::string folder_;
  std::map<std::string, std::unique_ptr<parsed>> cache_;
};

} // namespace clausetrace
