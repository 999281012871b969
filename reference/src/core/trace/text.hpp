#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace refsycl::trace {

using text_parts = std::initializer_list<std::string_view>;

void append(std::string& out, text_parts parts);
std::string joined(text_parts parts);

std::string decimal(std::uint64_t value);

/// `value` divided by 1000, with three decimals whatever the program's locale.
std::string thousandths(std::uint64_t value);

/// The text as UTF-8 on one line: a control character or a stray byte is spelt `\xNN`.
std::string printable(std::string_view text);

/// Printable text, fit to stand between the double quotes of JSON or of dot.
std::string escaped(std::string_view text);

} // namespace refsycl::trace
