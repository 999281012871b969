#include "api/stream_text.hpp"

#include <sycl/stream.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <sstream>
#include <utility>

namespace refsycl::api {
namespace {

using sycl::stream_manipulator;
using sycl::detail::stream_operand;
using sycl::detail::stream_record;

/// The longest decimal expansion of a double has 1074 digits after the point.
constexpr std::int64_t largest_precision = 1074;

std::string characters(std::uint64_t packed) {
  std::string text;
  do text += static_cast<char>(packed & 0xff);
  while ((packed >>= 8) != 0);
  return text;
}

/// One work-item's settings, and the text that it has not flushed.
struct writer {
  std::ios::fmtflags flags = std::ios::dec;
  std::int64_t width = 0, precision = 6;
  std::string string_so_far, pending;
};

class replay {
public:
  explicit replay(std::size_t widest) : widest_(static_cast<std::int64_t>(widest)) {
    formatter_.imbue(std::locale::classic());
  }

  /// A statement starts with the default settings, but for `showbase` and `showpos`.
  void add(const stream_record& record) {
    const std::uint64_t id = record.head >> stream_record::writer_shift;
    // @clause{stream-show-scope}
    writer& from = writers_[id];
    // @clause{stream-statement-scope} @clause{stream-show-lasts}
    if ((record.head & stream_record::starts_statement) != 0)
      from = {.flags = std::ios::dec | (from.flags & (std::ios::showbase | std::ios::showpos)),
              .string_so_far = {},
              .pending = std::move(from.pending)};
    const auto number = static_cast<std::int64_t>(record.payload);

    switch (static_cast<stream_operand>(record.head % stream_record::starts_statement)) {
    case stream_operand::int8:
      return print_signed<std::uint8_t>(from, number);
    case stream_operand::int16:
      return print_signed<std::uint16_t>(from, number);
    case stream_operand::int32:
      return print_signed<std::uint32_t>(from, number);
    case stream_operand::int64:
      return print_signed<std::uint64_t>(from, number);
    case stream_operand::natural:
      return print_natural(from, record.payload);
    case stream_operand::binary32:
      return print(from, std::bit_cast<float>(static_cast<std::uint32_t>(record.payload)));
    case stream_operand::binary64:
      return print(from, std::bit_cast<double>(record.payload));
    case stream_operand::address:
      return print(from, reinterpret_cast<const void*>(record.payload));
    case stream_operand::text_part:
      from.string_so_far += characters(record.payload);
      return;
    case stream_operand::text:
      return print(from, std::exchange(from.string_so_far, {}) + characters(record.payload));
    case stream_operand::punctuation:
      from.pending += characters(record.payload);
      return;
    case stream_operand::end_line:
      // @clause{stream-endl}
      from.pending += '\n';
      return flush(from);
    case stream_operand::manipulator:
      return apply(from, static_cast<stream_manipulator>(number));
    case stream_operand::width:
      // @clause{stream-setw}
      from.width = std::min(number, widest_);
      return;
    case stream_operand::precision:
      // @clause{stream-float-value}
      from.precision = std::min(number, largest_precision);
      return;
    case stream_operand::nothing:
      return;
    }
  }

  /// Flushes each work-item, as its end does. @clause{stream-implicit-flush}
  std::string finish() && {
    for (auto& [id, each] : writers_) flush(each);
    return std::move(text_);
  }

private:
  /// @clause{stream-no-mixing} @clause{stream-endl}
  void flush(writer& from) { text_ += std::exchange(from.pending, {}); }

  // @clause{stream-setw} @clause{stream-width} @clause{stream-float-value}
  // @clause{stream-floating-point}
  template <class Value>
  void print(writer& from, const Value& value) {
    formatter_.str({});
    formatter_.flags(from.flags);
    formatter_.width(from.width);
    formatter_.precision(from.precision);
    formatter_ << value;
    from.pending += formatter_.view();
  }

  /// A standard stream would leave out the plus sign of an unsigned or a non-decimal number.
  /// @clause{stream-showpos}
  void print_natural(writer& from, std::uint64_t value) {
    if (value == 0 || (from.flags & std::ios::showpos) == 0) return print(from, value);
    formatter_.str({});
    formatter_.flags(from.flags);
    formatter_ << '+' << value;
    print(from, formatter_.str());
  }

  /// Outside base ten, a negative number shows the bits of its own type.
  /// @clause{stream-forms} @clause{stream-showpos}
  template <class Unsigned>
  void print_signed(writer& from, std::int64_t value) {
    if (value > 0) return print_natural(from, static_cast<std::uint64_t>(value));
    if ((from.flags & std::ios::dec) != 0) return print(from, value);
    print(from, std::uint64_t{static_cast<Unsigned>(value)});
  }

  // @clause{stream-base} @clause{stream-notations} @clause{stream-float-notation}
  void apply(writer& from, stream_manipulator manipulator) {
    using std::ios;
    const auto clear = [&from](ios::fmtflags field) { from.flags &= ~field; };
    const auto set = [&from](ios::fmtflags field, ios::fmtflags value) {
      from.flags = (from.flags & ~field) | value;
    };
    switch (manipulator) {
    case stream_manipulator::flush:
    case stream_manipulator::endl:
      return flush(from);
    case stream_manipulator::dec:
      return set(ios::basefield, ios::dec);
    case stream_manipulator::hex:
      return set(ios::basefield, ios::hex);
    case stream_manipulator::oct:
      return set(ios::basefield, ios::oct);
    case stream_manipulator::noshowbase:
      return clear(ios::showbase);
    case stream_manipulator::showbase:
      return set(ios::showbase, ios::showbase);
    case stream_manipulator::noshowpos:
      return clear(ios::showpos);
    case stream_manipulator::showpos:
      return set(ios::showpos, ios::showpos);
    case stream_manipulator::fixed:
      return set(ios::floatfield, ios::fixed);
    case stream_manipulator::scientific:
      return set(ios::floatfield, ios::scientific);
    case stream_manipulator::hexfloat:
      return set(ios::floatfield, ios::fixed | ios::scientific);
    case stream_manipulator::defaultfloat:
      return clear(ios::floatfield);
    }
  }

  std::int64_t widest_;
  std::map<std::uint64_t, writer> writers_;
  std::ostringstream formatter_;
  std::string text_;
};

} // namespace

std::string stream_text(std::span<const stream_record> log, std::size_t widest) {
  replay text{widest};
  for (const stream_record& record : log) text.add(record);
  return std::move(text).finish();
}

} // namespace refsycl::api
