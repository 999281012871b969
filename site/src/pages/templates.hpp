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

template <class Items, class Describe>
std::vector<view> describe_each(const Items& items, Describe describe) {
  std::vector<view> views;
  views.reserve(std::size(items));
  for (const auto& item : items) views.push_back(describe(item));
  return views;
}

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
