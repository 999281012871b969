#include "source_finder.hpp"

#include "files.hpp"
#include "text.hpp"

namespace clausetrace {

const std::string& source_finder::find(const std::string& reported,
                                       const std::string& report_file) {
  const auto [entry, is_new] = found_.emplace(reported, display_path(root_, reported));
  std::string& path = entry->second;
  if (!is_new || reported.empty()) return path;
  if (!path.starts_with('/') && is_file(resolve(root_, path))) return path;

  const std::string slashed = replace_all(reported, "\\", "/");
  const bool exists_elsewhere = is_file(resolve(root_, path));
  for (auto slash = slashed.find('/'); slash != slashed.npos;
       slash = slashed.find('/', slash + 1)) {
    const std::string tail = slashed.substr(slash + 1);
    if (tail.starts_with('/') || (exists_elsewhere && !contains(tail, "/"))) continue;
    if (is_file(resolve(root_, tail))) return path = display_path(root_, tail);
  }
  const std::string beside = resolve(parent_folder(resolve(root_, report_file)), slashed);
  if (is_file(beside)) path = display_path(root_, beside);
  return path;
}

} // namespace clausetrace
