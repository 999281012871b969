#pragma once

#include <sycl/detail/runtime/stream_log.hpp>
#include <sycl/h_item.hpp>
#include <sycl/half.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/property_list.hpp>
#include <sycl/vec.hpp>

namespace sycl {

class handler;
class stream;

/// @clause{stream-base} @clause{stream-showpos} @clause{stream-float-notation} @clause{stream-endl}
/// @clause{stream-manipulator-names} @clause{stream-notations}
enum class stream_manipulator : int {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat,
};

// @clause{stream-manipulator-names}
inline constexpr stream_manipulator flush = stream_manipulator::flush;
inline constexpr stream_manipulator dec = stream_manipulator::dec;
inline constexpr stream_manipulator hex = stream_manipulator::hex;
inline constexpr stream_manipulator oct = stream_manipulator::oct;
inline constexpr stream_manipulator noshowbase = stream_manipulator::noshowbase;
inline constexpr stream_manipulator showbase = stream_manipulator::showbase;
inline constexpr stream_manipulator noshowpos = stream_manipulator::noshowpos;
inline constexpr stream_manipulator showpos = stream_manipulator::showpos;
inline constexpr stream_manipulator endl = stream_manipulator::endl;
inline constexpr stream_manipulator fixed = stream_manipulator::fixed;
inline constexpr stream_manipulator scientific = stream_manipulator::scientific;
inline constexpr stream_manipulator hexfloat = stream_manipulator::hexfloat;
inline constexpr stream_manipulator defaultfloat = stream_manipulator::defaultfloat;

namespace detail {

class stream_statement;

/// The result of `setw` or `setprecision`.
struct stream_setting {
  stream_operand kind;
  int value;
};

} // namespace detail

/// The least number of characters for each later value of the statement. @clause{stream-width}
/// @clause{stream-setw}
constexpr detail::stream_setting setw(int width) { return {detail::stream_operand::width, width}; }

/// The precision of each later floating-point value of the statement.
constexpr detail::stream_setting setprecision(int precision) {
  return {detail::stream_operand::precision, precision};
}

/// Text that a kernel writes to the standard output. It appears when the kernel is complete.
/// @clause{stream-output-on-completion} @clause{stream-overflow}
/// @clause{stream-construct} @clause{stream-overflow-output} @clause{stream-output-time}
class stream {
public:
  stream(std::size_t total_size, std::size_t work_item_size, handler& group,
         const property_list& properties = {});

  /// @clause{stream-sizes}
  std::size_t size() const noexcept { return total_size_; }
  // @clause{stream-sizes}
  std::size_t get_size() const { return size(); }
  // @clause{stream-sizes}
  std::size_t get_work_item_buffer_size() const { return work_item_size_; }
  // @clause{stream-sizes}
  std::size_t get_max_statement_size() const { return work_item_size_; }

  /// No property applies to a stream.
  /// @clause{property-query}
  template <class Property>
  bool has_property() const noexcept {
    return false;
  }
  // @clause{property-missing}
  template <class Property>
  Property get_property() const {
    return property_list{}.get_property<Property>();
  }

  /// @clause{stream-reference-semantics}
  friend bool operator==(const stream& a, const stream& b) { return a.log_ == b.log_; }
  // @clause{stream-reference-semantics}
  friend bool operator!=(const stream& a, const stream& b) { return !(a == b); }

private:
  friend detail::stream_statement;
  friend std::hash<stream>;

  std::size_t total_size_, work_item_size_;
  detail::stream_log* log_ = nullptr;
  /// `<<` returns a twin of the stream, which lies just before the log. So the first operand of a
  /// statement is the only one to meet the original. @clause{stream-statement-scope}
  bool is_twin_ = false;
};

namespace detail {

/// Up to eight characters as the payload of a record.
consteval std::uint64_t packed_text(const char* text) {
  std::uint64_t word = 0;
  for (int i = 0; text[i] != '\0'; ++i) word |= static_cast<std::uint64_t>(text[i]) << 8 * i;
  return word;
}

/// Logs one operand of `<<`.
class stream_statement {
public:
  explicit stream_statement(const stream& out) : log_(out.log_), starts_(!out.is_twin_) {}

  const stream& twin() const { return reinterpret_cast<const stream*>(log_)[-1]; }

  /// @clause{stream-scalars} @clause{stream-floating-point} @clause{stream-pointers}
  /// @clause{stream-float-value} @clause{stream-forms}
  template <class T>
  void write(const T& value) {
    using enum stream_operand;
    if constexpr (std::is_same_v<T, stream_manipulator>)
      // @clause{stream-endl}
      append(value == stream_manipulator::endl ? end_line : manipulator, static_cast<int>(value));
    else if constexpr (std::is_same_v<T, stream_setting>)
      append(value.kind, value.value);
    else if constexpr (std::is_same_v<T, bool>)
      append(text, value ? packed_text("true") : packed_text("false"));
    else if constexpr (std::is_same_v<T, char>)
      append(text, static_cast<unsigned char>(value));
    else if constexpr (std::is_same_v<T, double>)
      append(binary64, std::bit_cast<std::uint64_t>(value));
    else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, half>)
      append(binary32, std::bit_cast<std::uint32_t>(static_cast<float>(value)));
    else if constexpr (std::is_unsigned_v<T>)
      append(natural, value);
    else if constexpr (std::is_integral_v<T>)
      append(sizeof(T) == 1   ? int8
             : sizeof(T) == 2 ? int16
             : sizeof(T) == 4 ? int32
                              : int64,
             value);
    else if constexpr (std::is_enum_v<T>)
      write(static_cast<std::underlying_type_t<T>>(value));
    else if constexpr (std::is_convertible_v<T, const char*> && !std::is_null_pointer_v<T>)
      write_string(value);
    else if constexpr (non_scalar<T>)
      write_list<shape_of<T>::elements>(static_cast<evaluated_t<T>>(value));
    else
      write_address(value);
  }

  template <class T, access::address_space Space, access::decorated Decorated>
  void write(const multi_ptr<T, Space, Decorated>& pointer) {
    write_address(pointer.get());
  }

  /// @clause{stream-compound}
  template <int Dimensions>
  void write(const id<Dimensions>& index) {
    write_list<Dimensions>(index);
  }
  template <int Dimensions>
  void write(const range<Dimensions>& sizes) {
    write_list<Dimensions>(sizes);
  }
  template <int Dimensions, bool WithOffset>
  void write(const item<Dimensions, WithOffset>& point) {
    write_position(point.get_id(), point.get_range());
  }
  template <int Dimensions>
  void write(const nd_range<Dimensions>& space) {
    write_levels([&] { write(space.get_global_range()); }, [&] { write(space.get_local_range()); });
  }
  template <int Dimensions>
  void write(const nd_item<Dimensions>& point) {
    write_levels([&] { write_position(point.get_global_id(), point.get_global_range()); },
                 [&] { write_position(point.get_local_id(), point.get_local_range()); });
  }
  template <int Dimensions>
  void write(const h_item<Dimensions>& point) {
    write_levels([&] { write(point.get_global()); }, [&] { write(point.get_local()); });
  }
  template <int Dimensions>
  void write(const group<Dimensions>& work_group) {
    punctuate(packed_text("group "));
    write_position(work_group.get_group_id(), work_group.get_group_range());
    punctuate(packed_text(", size "));
    write(work_group.get_local_range());
  }

private:
  template <class Payload>
  void append(stream_operand kind, Payload payload) {
    log_->append(kind, starts_, static_cast<std::uint64_t>(payload));
    starts_ = false;
  }

  void punctuate(std::uint64_t text) { append(stream_operand::punctuation, text); }

  // @clause{stream-pointers}
  void write_address(const volatile void* address) {
    append(stream_operand::address, reinterpret_cast<std::uintptr_t>(address));
  }

  void write_string(const char* text) {
    do {
      std::uint64_t word = 0;
      for (int i = 0; i < 8 && *text != '\0'; ++i, ++text)
        word |= std::uint64_t{static_cast<unsigned char>(*text)} << 8 * i;
      append(word == 0       ? stream_operand::nothing
             : *text != '\0' ? stream_operand::text_part
                             : stream_operand::text,
             word);
    } while (*text != '\0');
  }

  // @clause{stream-compound} @clause{stream-forms}
  template <int Count, class Elements>
  void write_list(const Elements& elements) {
    for (int i = 0; i < Count; ++i) {
      punctuate(i == 0 ? packed_text("{") : packed_text(", "));
      write(elements[i]);
    }
    punctuate(packed_text("}"));
  }

  // @clause{stream-compound} @clause{stream-forms}
  template <int Dimensions>
  void write_position(const id<Dimensions>& index, const range<Dimensions>& sizes) {
    write(index);
    punctuate(packed_text(" of "));
    write(sizes);
  }

  template <class Global, class Local>
  void write_levels(Global global, Local local) {
    punctuate(packed_text("global "));
    global();
    punctuate(packed_text(", local "));
    local();
  }

  stream_log* log_;
  bool starts_;
};

} // namespace detail

/// Writes a value, or applies a manipulator to the rest of the statement. @clause{stream-insertion}
template <class T>
const stream& operator<<(const stream& out, const T& operand) {
  detail::stream_statement statement{out};
  statement.write(operand);
  return statement.twin();
}

} // namespace sycl

template <>
struct std::hash<sycl::stream> {
  std::size_t operator()(const sycl::stream& value) const noexcept {
    // @clause{stream-reference-semantics}
    return std::hash<const void*>{}(value.log_);
  }
};
