#include "pocl_stack.hpp"

#include "spirv_edit.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <unordered_map>
#include <vector>

#include <pthread.h>

namespace refsycl::backend {
namespace {

using word = std::uint32_t;

// Numbers of the SPIR-V specification.
enum opcode : word {
  op_type_int = 21,
  op_type_float = 22,
  op_type_vector = 23,
  op_type_array = 28,
  op_type_struct = 30,
  op_type_pointer = 32,
  op_constant = 43,
  op_variable = 59,
};
constexpr word function_storage = 7;

/// For PoCL's own frames, and for the values that it saves across barriers.
constexpr std::size_t reserve = std::size_t{256} << 10;

/// PoCL starts its threads with the default attributes.
std::size_t thread_stack_size() {
  pthread_attr_t defaults;
  std::size_t size = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &size);
  pthread_attr_destroy(&defaults);
  return size;
}

struct survey {
  void read(std::span<const word> op) {
    const word code = op[0] & 0xffff;
    if (code == op_type_int || code == op_type_float) {
      size_of[op[1]] = op[2] / 8;
    } else if (code == op_type_vector) {
      size_of[op[1]] = size_of[op[2]] * op[3];
    } else if (code == op_type_array) {
      size_of[op[1]] = size_of[op[2]] * constants[op[3]];
    } else if (code == op_type_struct) {
      for (const word member : op.subspan(2)) size_of[op[1]] += size_of[member];
    } else if (code == op_type_pointer) {
      size_of[op[1]] = sizeof(void*);
      pointee[op[1]] = op[3];
    } else if (code == op_constant) {
      constants[op[2]] = op[3];
    } else if (code == op_variable && op[3] == function_storage) {
      private_bytes += size_of[pointee[op[1]]];
    }
  }

  std::unordered_map<word, std::size_t> size_of, constants;
  std::unordered_map<word, word> pointee;
  std::size_t private_bytes = 0;
};

} // namespace

pocl_stack_use stack_use_on_pocl(std::span<const std::byte> spirv) {
  std::vector<word> words(spirv.size() / sizeof(word));
  std::memcpy(words.data(), spirv.data(), words.size() * sizeof(word));
  survey found;
  for (std::size_t at = header_words; at < words.size(); at += words[at] >> 16)
    found.read(std::span{words}.subspan(at, words[at] >> 16));

  const std::size_t stack = thread_stack_size(), room = stack - std::min(stack / 2, reserve);
  return {found.private_bytes, stack, room / std::max<std::size_t>(found.private_bytes, 1)};
}

} // namespace refsycl::backend
