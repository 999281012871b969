#include "repository.hpp"

#include "files.hpp"
#include "text.hpp"

namespace clausetrace {
namespace {

/// A remote could be any machine, whose name is not for the public. These are meant for browsers.
bool is_forge(std::string_view host) {
  return is_one_of(host, "bitbucket.org codeberg.org") || host.starts_with("github.") ||
         host.starts_with("gitlab.");
}

bool is_web_address(std::string_view address) {
  const std::vector<std::string_view> pieces = split(address, '/');
  return pieces.size() > 2 && is_one_of(pieces[0], "https: http:") && pieces[1].empty() &&
         !pieces[2].empty() && !contains(pieces[2], "@");
}

std::string_view without_ending(std::string_view address) {
  while (address.ends_with('/')) address.remove_suffix(1);
  return address.substr(0, address.size() - (address.ends_with(".git") ? 4 : 0));
}

} // namespace

std::string forge_address(std::string_view remote) {
  const std::size_t scheme_end = remote.find("://");
  const std::string_view scheme = scheme_end == npos ? "" : remote.substr(0, scheme_end);
  if (!scheme.empty() && !is_one_of(scheme, "https http ssh git")) return "";
  if (!scheme.empty()) remote.remove_prefix(scheme_end + 3);
  remote = remote.substr(0, remote.find_first_of("?#"));

  // Without a scheme the form is user@host:path.
  const std::size_t path_start = remote.find(scheme.empty() ? ':' : '/');
  if (path_start == npos) return "";
  std::string_view host = remote.substr(0, path_start);
  const std::string_view path = without_ending(remote.substr(path_start + 1));
  if (contains(host, "/") || contains(path, "@") || !contains(path, "/") || path.starts_with('/'))
    return "";
  host.remove_prefix(host.rfind('@') + 1);
  if (!scheme.starts_with("http"))
    host = host.substr(0, host.find(':')); // The port is not the web's.
  if (!is_forge(lower_case(host))) return "";
  return (scheme == "http" ? "http://" : "https://") + lower_case(host) + "/" + std::string(path);
}

repository::repository(const project& setup) : address_(without_ending(setup.site.repository)) {
  if (address_.empty())
    address_ = forge_address(ask_git(setup.root, {"config", "--get", "remote.origin.url"}));
  else if (!is_web_address(address_))
    throw input_error({"clausetrace"}, "the repository is a web address without credentials, "
                                       "such as https://example.org/owner/name");
  if (address_.empty()) return;
  folder_ = ask_git(setup.root, {"rev-parse", "--show-prefix"});
  const std::string tracked = ask_git(setup.root, {"ls-files", "-z"});
  for (const std::string_view file : words(tracked, {"\0", 1})) files_.emplace(file);
}

std::string repository::address_of(const std::string& file) const {
  if (!files_.contains(file)) return "";
  const bool uses_src =
      contains(address_, "//bitbucket.org/") || contains(address_, "//codeberg.org/");
  return address_ + (uses_src ? "/src/HEAD/" : "/blob/HEAD/") + escape_uri(folder_ + file);
}

} // namespace clausetrace
