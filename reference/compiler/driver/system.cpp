#include "driver/system.hpp"

#include "unit.hpp"

#include <elf.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace refsycl::compiler {
namespace {

[[noreturn]] void fail(int error, const std::string& what) {
  throw std::system_error{error, std::generic_category(), what};
}

std::vector<char*> argument_vector(const command& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Gives less than `size` where the file ends.
std::string read_part(const std::filesystem::path& path, std::uint64_t offset, std::uint64_t size) {
  std::ifstream file{path, std::ios::binary};
  if (!file) fail(errno, "cannot read " + path.string());
  const std::uint64_t length = std::filesystem::file_size(path);
  std::string bytes(offset < length ? std::min(size, length - offset) : 0, '\0');
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

} // namespace

int run(const command& words) {
  const auto arguments = argument_vector(words);
  pid_t child = 0;
  if (const int error =
          posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ))
    fail(error, "cannot run " + words[0]);
  int status = 0;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR) fail(errno, "cannot wait for " + words[0]);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void become(const command& words) {
  const auto arguments = argument_vector(words);
  execvp(arguments[0], arguments.data());
  fail(errno, "cannot run " + words[0]);
}

std::string read_file(const std::filesystem::path& path) { return read_part(path, 0, UINT64_MAX); }

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream file{path, std::ios::binary};
  if (!(file << bytes).flush()) fail(errno, "cannot write " + path.string());
}

std::string read_section(const std::filesystem::path& path, std::string_view name) {
  const std::string start = read_part(path, 0, sizeof(Elf64_Ehdr));
  if (start.size() < sizeof(Elf64_Ehdr) || !start.starts_with(ELFMAG) ||
      start[EI_CLASS] != ELFCLASS64)
    return {};
  const auto file = read_object<Elf64_Ehdr>(start);
  if (file.e_shoff == 0) return {};

  // A count or an index that does not fit in the file's header is in the first section's.
  const auto first = read_object<Elf64_Shdr>(read_part(path, file.e_shoff, sizeof(Elf64_Shdr)));
  const std::uint64_t count = file.e_shnum != 0 ? file.e_shnum : first.sh_size;
  const std::string table = read_part(path, file.e_shoff, count * sizeof(Elf64_Shdr));
  const auto section = [&](std::uint64_t index) {
    return read_object<Elf64_Shdr>(table, index * sizeof(Elf64_Shdr));
  };
  const auto contents = [&](const Elf64_Shdr& each) {
    return read_part(path, each.sh_offset, each.sh_size);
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

temporary_folder::temporary_folder() {
  std::string name = std::filesystem::temp_directory_path() / "refsycl-XXXXXX";
  if (!mkdtemp(name.data())) fail(errno, "cannot create " + name);
  path_ = name;
}

temporary_folder::~temporary_folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

} // namespace refsycl::compiler
