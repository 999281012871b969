#pragma once

#include <clausetrace/project.hpp>

#include <set>
#include <string_view>

namespace clausetrace {

/// Where the project's files can be read on the web.
class repository {
public:
  /// The one that the project names, or else git's `origin`. Throws input_error if the named one
  /// is no web address, or holds credentials.
  explicit repository(const project& setup);

  /// Empty if none is known.
  const std::string& address() const { return address_; }

  /// The address of a file of the project; empty if git does not track it.
  std::string address_of(const std::string& file) const;

private:
  std::string address_;
  std::string folder_; ///< The project's, within the repository.
  std::set<std::string> files_;
};

/// The web address of a git remote on a known kind of forge, without credentials; else empty.
std::string forge_address(std::string_view remote);

} // namespace clausetrace
