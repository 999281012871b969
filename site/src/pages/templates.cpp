#include "templates.hpp"

#include "files.hpp"

#include <kainjow/mustache.hpp>

namespace clausetrace {
namespace {

namespace mustache = kainjow::mustache;

// The library's setters copy whole trees, so the containers are filled directly.
mustache::data convert(const view& values) {
  mustache::object members;
  for (const auto& [name, text] : values.texts)
    members.emplace(name, text.empty() ? mustache::data(false) : mustache::data(text));
  for (const auto& [name, items] : values.lists) {
    mustache::list converted;
    converted.reserve(items.size());
    for (const view& item : items) converted.push_back(convert(item));
    members.emplace(name, converted);
    members.emplace(std::string("has_") + name, !items.empty());
  }
  return members;
}

} // namespace

struct templates::parsed {
  mustache::mustache text;
};

templates::templates(std::string folder) : folder_(std::move(folder)) {}
templates::~templates() = default;

std::string templates::render(const std::string& name, const view& values) {
  std::unique_ptr<parsed>& entry = cache_[name];
  if (!entry) {
    const std::string file = folder_ + "/" + name + ".html";
    entry = std::make_unique<parsed>(parsed{read_text(file)});
    if (!entry->text.is_valid()) throw input_error({file}, entry->text.error_message());
  }
  return entry->text.render(convert(values));
}

} // namespace clausetrace
