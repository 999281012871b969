#pragma once

#include <clausetrace/model.hpp>

namespace clausetrace {

/// The text without its white space.
std::string without_spaces(std::string_view text);

/// Reads the source of tests, blind to its layout, to tell later whether one has changed.
class test_sources {
public:
  explicit test_sources(std::string root) : root_(std::move(root)) {}

  /// A digest of the body at the test's reported line. Recordings hold these, so the answer for a
  /// given text must never change.
  std::string digest_of(const test& subject);

  /// The test of this name that is nearest to a place, without white space. Where neither the name
  /// nor a line leads to it, the whole file.
  std::string text_of(const std::string& name, const location& near);

  /// The same without the header, in which C++ has the tags.
  std::string body_of(const test& subject);

private:
  struct file_text {
    std::string text;
    std::vector<std::string_view> lines;
  };

  const file_text& read(const std::string& file);

  std::string root_;
  std::map<std::string, file_text> files_;
};

} // namespace clausetrace
