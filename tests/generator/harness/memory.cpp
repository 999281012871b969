#include "memory.hpp"

#include <random>
#include <sstream>

namespace generated {
namespace {

/// One value in four is small, or lies at the edge of some width.
u64 interesting_value(std::mt19937_64& random) {
  if (random() % 4 != 0) return random();
  const u64 edge = random() % 2 == 0 ? 0 : u64{1} << ((8 << random() % 4) - 1);
  return edge + random() % 3 - 1;
}

struct field {
  const char* name;
  u64 value;
};

std::vector<field> fields_of(const element_type& type, void* element) {
  std::vector<field> fields;
  type.visit(element, [&](const char* name, u64 value) {
    fields.push_back({name, value});
    return value;
  });
  return fields;
}

} // namespace

memory::memory(const trial& kernel) {
  std::mt19937_64 random{kernel.seed};
  const visitor fill = [&](const char*, u64) { return interesting_value(random); };
  const auto add = [&](const char* name, const element_type& type, std::size_t count) {
    const block& bytes = parts_.emplace_back(part{name, type, block{type.size * count}}).bytes;
    for (std::size_t i = 0; i < count; ++i) type.visit(bytes.data() + i * type.size, fill);
  };
  const std::size_t items = kernel.shape.items();
  add("input", element_type_of<u64>(), std::extent_v<input_words>);
  add("results", element_type_of<u64>(), results_per_item * items);
  add("cells", kernel.cell, cells_per_item * items);
  add("columns", kernel.column, columns_per_item * items);
  add("placements", element_type_of<u32>(), 2 * items);
  add("captured", kernel.captured, 1);
}

addresses memory::on_host() const {
  addresses result{};
  for (std::size_t i = 0; i < region_count; ++i) result[i] = parts_[i].bytes.data();
  return result;
}

std::optional<std::string> memory::difference_from(const memory& expected) const {
  std::ostringstream text;
  std::size_t differences = 0;
  for (std::size_t which = 0; which < region_count; ++which) {
    const auto& [name, type, bytes] = parts_[which];
    for (std::size_t at = 0; at < bytes.size(); at += type.size) {
      if (std::memcmp(bytes.data() + at, expected[which].data() + at, type.size) == 0) continue;
      const auto found = fields_of(type, bytes.data() + at);
      const auto wanted = fields_of(type, expected[which].data() + at);
      for (std::size_t i = 0; i < found.size(); ++i)
        if (found[i].value != wanted[i].value && differences++ == 0)
          text << name << '[' << at / type.size << "] has " << found[i].name << " 0x" << std::hex
               << found[i].value << ", not 0x" << wanted[i].value << std::dec;
    }
  }
  if (differences == 0) return std::nullopt;
  text << " (" << differences << " fields differ)";
  return text.str();
}

} // namespace generated
