#pragma once

#include <clausetrace/project.hpp>

#include <map>

namespace clausetrace {

/// Highlights source code with Rouge, in batches, and each text only once.
class highlighter {
public:
  /// A language's name or a file's name, and the code.
  using listing = std::pair<std::string, std::string>;

  void request(const listing& code);

  /// Works off the requests.
  void run(const project& setup);

  /// The HTML of a listing that was requested before `run`. No element in it spans two lines.
  const std::string& html(const listing& code) const { return done_.at(code); }

private:
  std::vector<listing> pending_;
  std::map<listing, std::string> done_;
};

} // namespace clausetrace
