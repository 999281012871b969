#include "driver/system.hpp"

#include <sycl/detail/abi/unit.hpp>

#include <elf.h>

#include <fstream>
#include <utility>

namespace refsycl::compiler {
namespace {

[[noreturn]] void fail(int error, const std::string& what) {
  throw std::system_error{error, std::generic_category(), what};
}

/// Gives less than `size` where the file ends.
std::string read_range(const std::filesystem::path& path, std::uint64_t offset,
                       std::uint64_t size) {
  std::ifstream file{path, std::ios::binary};
  if (!file) fail(errno, "cannot read " + path.string());
  const std::uint64_t length = std::filesystem::file_size(path);
  std::string bytes(offset < length ? std::min(size, length - offset) : 0, '\0');
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

std::optional<Elf64_Ehdr> read_elf_header(const std::filesystem::path& path) {
  const std::string start = read_range(path, 0, sizeof(Elf64_Ehdr));
  if (start.size() < sizeof(Elf64_Ehdr) || !start.starts_with(ELFMAG) ||
      start[EI_CLASS] != ELFCLASS64)
    return {};
  return read_object<Elf64_Ehdr>(start);
}

/// The inverse of `split_words`.
std::string join_words(const command& words) {
  std::string text;
  for (const std::string& word : words) {
    text += '"';
    for (const char letter : word) {
      if (letter == '"' || letter == '\\') text += '\\';
      text += letter;
    }
    text += "\"\n";
  }
  return text;
}

} // namespace

std::string read_file(const std::filesystem::path& path) { return read_range(path, 0, UINT64_MAX); }

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream file{path, std::ios::binary};
  if (!(file << bytes).flush()) fail(errno, "cannot write " + path.string());
}

std::string read_section(const std::filesystem::path& path, std::string_view name) {
  const auto file = read_elf_header(path).value_or(Elf64_Ehdr{});
  if (file.e_shoff == 0) return {};

  // A count or an index that does not fit in the file's header is in the first section's.
  const auto first = read_object<Elf64_Shdr>(read_range(path, file.e_shoff, sizeof(Elf64_Shdr)));
  const std::uint64_t count = file.e_shnum != 0 ? file.e_shnum : first.sh_size;
  const std::string table = read_range(path, file.e_shoff, count * sizeof(Elf64_Shdr));
  const auto section = [&](std::uint64_t index) {
    return read_object<Elf64_Shdr>(table, index * sizeof(Elf64_Shdr));
  };
  const auto contents = [&](const Elf64_Shdr& each) {
    return read_range(path, each.sh_offset, each.sh_size);
  };

  const std::string names =
      contents(section(file.e_shstrndx != SHN_XINDEX ? file.e_shstrndx : first.sh_link));
  std::string bytes;
  for (std::uint64_t i = 0; i < count; ++i)
    if (const Elf64_Shdr each = section(i);
        each.sh_name < names.size() && names.c_str() + each.sh_name == name)
      bytes += contents(each);
  return bytes;
}

bool is_shared_library(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) &&
         read_elf_header(path).value_or(Elf64_Ehdr{}).e_type == ET_DYN;
}

dynamic_needs read_dynamic_needs(const std::filesystem::path& library) {
  const std::string strings = read_section(library, ".dynstr");
  const auto text = [&](std::uint64_t at) {
    return std::string{at < strings.size() ? strings.c_str() + at : ""};
  };
  dynamic_needs needs{library.filename(), {}, {}};
  const std::string entries = read_section(library, ".dynamic");
  for (std::size_t at = 0; at + sizeof(Elf64_Dyn) <= entries.size(); at += sizeof(Elf64_Dyn)) {
    const auto entry = read_object<Elf64_Dyn>(entries, at);
    if (entry.d_tag == DT_SONAME) needs.own_name = text(entry.d_un.d_val);
    if (entry.d_tag == DT_NEEDED) needs.libraries.insert(text(entry.d_un.d_val));
  }
  const std::string symbols = read_section(library, ".dynsym");
  for (std::size_t at = 0; at + sizeof(Elf64_Sym) <= symbols.size(); at += sizeof(Elf64_Sym))
    if (const auto symbol = read_object<Elf64_Sym>(symbols, at); symbol.st_shndx == SHN_UNDEF)
      needs.symbols.insert(text(symbol.st_name));
  return needs;
}

temporary_folder::temporary_folder() {
  std::string name = std::filesystem::temp_directory_path() / "refsycl-XXXXXX";
  if (!mkdtemp(name.data())) fail(errno, "cannot create " + name);
  path_ = name;
}

temporary_folder::~temporary_folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

command split_words(std::string_view text) {
  command words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (letter == '\\' && at + 1 < text.size())
      words.back() += text[++at];
    else if (letter == quote)
      quote = 0;
    else if (quote == 0 && (letter == '"' || letter == '\''))
      quote = letter;
    else
      words.back() += letter;
  }
  return words;
}

compiler_call::compiler_call(command compiler, const command& arguments)
    : words_(std::move(compiler)) {
  // Linux takes at least twice this, for the arguments and the environment together.
  constexpr std::size_t longest = std::size_t{64} << 10;
  std::size_t length = 0;
  for (const std::string& word : arguments) length += word.size() + 1 + sizeof(char*);
  if (length <= longest) {
    words_.insert(words_.end(), arguments.begin(), arguments.end());
    return;
  }
  const std::string file = folder_.emplace() / "arguments";
  write_file(file, join_words(arguments));
  words_.push_back("@" + file);
}

} // namespace refsycl::compiler
