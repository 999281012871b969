#include "spirv.hpp"

#include <stdexcept>

namespace software_driver {
namespace {

constexpr std::uint32_t magic_number = 0x07230203;
constexpr std::size_t header_words = 5;
enum opcode { entry_point = 15, type_pointer = 32, function = 54, function_parameter = 55 };
enum storage_class { workgroup = 4, function_local = 7 };

opencl::parameter kind_of_pointer(std::uint32_t storage) {
  if (storage == workgroup) return opencl::parameter::local;
  // A structure that is passed by value is a pointer to the function's own copy.
  return storage == function_local ? opencl::parameter::value : opencl::parameter::pointer;
}

std::string literal_string(std::span<const std::uint32_t> words) {
  const std::string_view padded{reinterpret_cast<const char*>(words.data()), words.size_bytes()};
  return std::string{padded.substr(0, padded.find('\0'))};
}

} // namespace

kernel_signatures read_signatures(std::span<const std::uint8_t> spirv) {
  std::vector<std::uint32_t> words(spirv.size() / sizeof(std::uint32_t));
  if (words.size() < header_words || spirv.size() % sizeof(std::uint32_t) != 0)
    throw std::runtime_error{"not SPIR-V: its size is wrong"};
  std::memcpy(words.data(), spirv.data(), spirv.size());
  if (words[0] != magic_number) throw std::runtime_error{"not SPIR-V: its magic number is wrong"};

  std::map<std::string, std::uint32_t> entry_points;
  std::map<std::uint32_t, opencl::parameter> types; // One that is absent is passed by value.
  std::map<std::uint32_t, std::vector<opencl::parameter>> functions;
  std::uint32_t current = 0;
  for (auto rest = std::span{words}.subspan(header_words); !rest.empty();) {
    const auto length = rest[0] >> 16, operation = rest[0] & 0xffff;
    if (length == 0 || length > rest.size())
      throw std::runtime_error{"not SPIR-V: an instruction is cut short"};
    if (operation == entry_point && length > 3)
      entry_points[literal_string(rest.subspan(3, length - 3))] = rest[2];
    if (operation == type_pointer && length > 2) types[rest[1]] = kind_of_pointer(rest[2]);
    if (operation == function && length > 2) current = rest[2];
    if (operation == function_parameter && length > 1) functions[current].push_back(types[rest[1]]);
    rest = rest.subspan(length);
  }

  kernel_signatures signatures;
  for (const auto& [name, id] : entry_points) signatures[name] = functions[id];
  return signatures;
}

} // namespace software_driver
