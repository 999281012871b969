#include "lowering/spirv_needs.hpp"

#include <sycl/aspect.hpp>

#include <cstring>
#include <map>
#include <stdexcept>
#include <vector>

namespace refsycl::compiler {
namespace {

using word = std::uint32_t;
using enum sycl::detail::code_feature;

// Numbers of the SPIR-V specification.
constexpr word magic_number = 0x07230203, header_words = 5;
constexpr word op_extension = 10, op_execution_mode = 16, op_capability = 17, op_constant = 43,
               op_decorate = 71, op_control_barrier = 224, op_group_all = 261, op_group_s_max = 271;
constexpr word float16 = 9, float64 = 10, int64_atomics = 12, generic_pointer = 38,
               group_non_uniform_shuffle = 65;
constexpr word subgroup_scope = 3, subgroup_size_mode = 35, built_in = 11;
constexpr word first_subgroup_built_in = 36, last_subgroup_built_in = 41;

class reader {
public:
  void read(std::span<const word> instruction) {
    const auto operand = [&](std::size_t i) { return i < instruction.size() ? instruction[i] : 0; };
    const word code = instruction[0] & 0xffff;
    if (code == op_capability)
      read_capability(operand(1));
    else if (code == op_constant)
      constants_[operand(2)] = operand(3);
    else if (code == op_execution_mode && operand(2) == subgroup_size_mode)
      needs.sub_group_size = operand(3);
    else if (code >= op_group_all && code <= op_group_s_max)
      // One capability covers both scopes, which are separate options of OpenCL.
      need(is_sub_group(operand(3)) ? sub_groups : work_group_collectives);
    else if ((code == op_control_barrier && is_sub_group(operand(1))) ||
             (code == op_decorate && operand(2) == built_in &&
              operand(3) >= first_subgroup_built_in && operand(3) <= last_subgroup_built_in))
      need(sub_groups);
  }

  spirv_needs needs;

private:
  /// The others that LLVM declares are those of every OpenCL or Level Zero device with 64 bits.
  void read_capability(word capability) {
    if (capability == float16) need(sycl::aspect::fp16);
    if (capability == float64) need(sycl::aspect::fp64);
    // @clause{atomic-ref-eight-bytes}
    if (capability == int64_atomics) need(sycl::aspect::atomic64);
    if (capability == generic_pointer) need(generic_pointers);
    if (capability == group_non_uniform_shuffle)
      needs.features |= bit_of(sub_groups) | bit_of(sub_group_shuffles);
  }

  bool is_sub_group(word scope) { return constants_[scope] == subgroup_scope; }
  void need(sycl::detail::code_feature feature) { needs.features |= bit_of(feature); }
  void need(sycl::aspect aspect) { needs.aspects |= 1ULL << static_cast<int>(aspect); }

  std::map<word, word> constants_;
};

} // namespace

spirv_needs needs_of_spirv(std::string_view module) {
  std::vector<word> words(module.size() / sizeof(word));
  if (words.size() < header_words) throw std::runtime_error{"the SPIR-V is cut short"};
  std::memcpy(words.data(), module.data(), words.size() * sizeof(word));
  if (words[0] != magic_number) throw std::runtime_error{"the code is not SPIR-V"};

  reader code;
  code.needs.version = (words[1] >> 16) * 10 + (words[1] >> 8 & 0xff);
  for (std::size_t at = header_words, length = 0; at < words.size(); at += length) {
    length = words[at] >> 16;
    if (length == 0 || length > words.size() - at)
      throw std::runtime_error{"the SPIR-V is cut short"};
    code.read(std::span{words}.subspan(at, length));
    if ((words[at] & 0xffff) == op_extension) {
      const auto name = module.substr((at + 1) * sizeof(word), (length - 1) * sizeof(word));
      code.needs.extension = name.substr(0, name.find('\0'));
    }
  }
  if (code.needs.sub_group_size != 0) code.needs.features |= bit_of(required_sub_group_size);
  return code.needs;
}

} // namespace refsycl::compiler
