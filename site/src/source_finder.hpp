#pragma once

#include <map>
#include <string>

namespace clausetrace {

/// Finds the sources that reports name, even if they were compiled in another folder or on
/// another machine.
class source_finder {
public:
  explicit source_finder(std::string root) : root_(std::move(root)) {}

  /// The model's path of the file that `report_file` calls `reported`.
  const std::string& find(const std::string& reported, const std::string& report_file);

private:
  std::string root_;
  std::map<std::string, std::string> found_;
};

} // namespace clausetrace
