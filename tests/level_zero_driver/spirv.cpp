#include "spirv.hpp"

#include <stdexcept>

namespace software_driver {
namespace {

using word = std::uint32_t;
using instruction = std::span<const word>;

constexpr word magic_number = 0x07230203;
constexpr std::size_t header_words = 5;

enum opcode {
  op_entry_point = 15,
  op_type_int = 21,
  op_type_pointer = 32,
  op_constant = 43,
  op_function = 54,
  op_function_parameter = 55,
  op_load = 61,
  op_ptr_access_chain = 67,
  op_in_bounds_ptr_access_chain = 70,
  op_convert_u_to_ptr = 120,
  op_bitcast = 124,
};

enum storage_class { workgroup = 4, function_local = 7 };

std::string literal_string(instruction words) {
  const std::string_view padded{reinterpret_cast<const char*>(words.data()), words.size_bytes()};
  return std::string{padded.substr(0, padded.find('\0'))};
}

/// Follows constant offsets from each parameter to the places where an address comes out of it.
class reader {
public:
  void read(instruction next) {
    const auto operand = [&](std::size_t index) { return index < next.size() ? next[index] : 0; };
    const word type = operand(1), result = operand(2), source = operand(3);
    switch (next[0] & 0xffff) {
    case op_entry_point:
      if (next.size() > 3) entry_points_[literal_string(next.subspan(3))] = operand(2);
      break;
    case op_type_int:
      integer_bytes_[operand(1)] = operand(2) / 8;
      break;
    case op_type_pointer:
      pointer_types_[operand(1)] = {operand(2), integer_bytes_[operand(3)]};
      break;
    case op_constant:
      constants_[result] = source;
      break;
    case op_function:
      current_ = &functions_[result];
      break;
    case op_function_parameter:
      if (current_) add_parameter(type, result);
      break;
    case op_bitcast:
      if (pointers_.contains(source)) pointers_[result] = pointers_[source];
      break;
    case op_ptr_access_chain:
    case op_in_bounds_ptr_access_chain:
      if (const auto stride = pointer_types_[type].stride; next.size() == 5 && stride != 0 &&
                                                           pointers_.contains(source) &&
                                                           constants_.contains(next[4])) {
        pointers_[result] = pointers_[source];
        pointers_[result].offset += stride * constants_[next[4]];
      }
      break;
    case op_load:
      if (!pointers_.contains(source)) break;
      values_[result] = pointers_[source];
      if (pointer_types_.contains(type)) note_address(values_[result]);
      break;
    case op_convert_u_to_ptr:
      if (values_.contains(source)) note_address(values_[source]);
      break;
    default:
      break;
    }
  }

  kernel_signatures signatures() {
    kernel_signatures found;
    for (const auto& [name, id] : entry_points_) found[name] = functions_[id];
    return found;
  }

private:
  struct pointer_type {
    word storage = 0;
    std::size_t stride = 0; ///< Zero unless it points to an integer.
  };

  /// Some bytes of an argument.
  struct place {
    std::vector<parameter>* function = nullptr;
    std::size_t index = 0, offset = 0;
  };

  void add_parameter(word type, word id) {
    const place start{current_, current_->size(), 0};
    auto& added = current_->emplace_back();
    if (!pointer_types_.contains(type))
      values_[id] = start;
    else if (pointer_types_[type].storage == function_local) // A structure, passed by value.
      pointers_[id] = start;
    else if (pointer_types_[type].storage == workgroup)
      added.kind = opencl::parameter::local;
    else
      added = {opencl::parameter::pointer, {0}};
  }

  static void note_address(const place& from) {
    (*from.function)[from.index].address_offsets.insert(from.offset);
  }

  std::map<std::string, word> entry_points_;
  std::map<word, std::size_t> integer_bytes_, constants_;
  std::map<word, pointer_type> pointer_types_;
  std::map<word, std::vector<parameter>> functions_;
  std::map<word, place> pointers_, values_; ///< Results that point to a place, or were read there.
  std::vector<parameter>* current_ = nullptr;
};

} // namespace

kernel_signatures read_signatures(std::span<const std::uint8_t> spirv) {
  std::vector<word> words(spirv.size() / sizeof(word));
  if (words.size() < header_words || spirv.size() % sizeof(word) != 0)
    throw std::runtime_error{"not SPIR-V: its size is wrong"};
  std::memcpy(words.data(), spirv.data(), spirv.size());
  if (words[0] != magic_number) throw std::runtime_error{"not SPIR-V: its magic number is wrong"};

  reader code;
  for (auto rest = instruction{words}.subspan(header_words); !rest.empty();) {
    const auto length = rest[0] >> 16;
    if (length == 0 || length > rest.size())
      throw std::runtime_error{"not SPIR-V: an instruction is cut short"};
    code.read(rest.first(length));
    rest = rest.subspan(length);
  }
  return code.signatures();
}

} // namespace software_driver
