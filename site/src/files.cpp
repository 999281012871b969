#include "files.hpp"

#include "text.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include <fcntl.h>
#include <fnmatch.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace clausetrace {
namespace {

namespace fs = std::filesystem;

struct close_file {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using open_file = std::unique_ptr<std::FILE, close_file>;

[[noreturn]] void fail(const std::string& file, const std::string& action) {
  throw input_error({file}, "cannot " + action + " this file: " + std::strerror(errno));
}

std::string read_stream(std::FILE* stream, const std::string& name) {
  std::string content;
  char block[1 << 16];
  while (!std::feof(stream)) {
    content.append(block, std::fread(block, 1, sizeof block, stream));
    if (std::ferror(stream)) fail(name, "read");
    if (content.size() > max_file_bytes)
      throw input_error({name}, "this file is larger than the limit of 256 MiB");
  }
  return content;
}

/// A folder that lasts as long as this object.
class scratch_folder {
public:
  scratch_folder() : path_(fs::temp_directory_path() / "clausetrace-XXXXXX") {
    if (!mkdtemp(path_.data())) fail(path_, "create");
  }
  scratch_folder(const scratch_folder&) = delete;
  ~scratch_folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  std::string operator/(const char* name) const { return path_ + "/" + name; }

private:
  std::string path_;
};

void match(const fs::path& base, const std::vector<std::string_view>& parts, std::size_t next,
           std::vector<std::string>& found) {
  std::error_code ignored;
  if (next == parts.size()) {
    if (fs::exists(base, ignored)) found.push_back(base.lexically_normal());
    return;
  }
  const std::string part(parts[next]);
  if (!is_glob(part)) return match(base / part, parts, next + 1, found);
  if (part == "**") match(base, parts, next + 1, found);
  for (const auto& entry : fs::directory_iterator(base, ignored)) {
    if (fnmatch(part.c_str(), entry.path().filename().c_str(), FNM_PERIOD) != 0) continue;
    if (part != "**")
      match(entry.path(), parts, next + 1, found);
    else if (entry.is_directory(ignored) && !entry.is_symlink(ignored))
      match(entry.path(), parts, next, found);
  }
}

} // namespace

std::string resolve(const std::string& folder, const std::string& path) {
  std::string resolved = fs::absolute(fs::path(folder) / path).lexically_normal();
  if (resolved.size() > 1 && resolved.ends_with('/')) resolved.pop_back();
  return resolved;
}

std::string display_path(const std::string& root, const std::string& path) {
  if (path.empty()) return path;
  const std::string full = resolve(root, path);
  return full.starts_with(root + "/") ? full.substr(root.size() + 1) : full;
}

std::string with_id(std::string pattern, const std::string& id) {
  const auto at = pattern.rfind("ID");
  return at == npos ? pattern : pattern.replace(at, 2, id);
}

bool is_glob(std::string_view pattern) { return pattern.find_first_of("*?[") != npos; }

std::string parent_folder(const std::string& path) { return fs::path(path).parent_path(); }
std::string file_name(const std::string& path) { return fs::path(path).filename(); }
std::string file_stem(const std::string& path) { return fs::path(path).stem(); }

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

void remove_file(const std::string& path) { std::remove(path.c_str()); }

long long modification_time(const std::string& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) return 0;
  return facts.st_mtim.tv_sec * 1'000'000'000LL + facts.st_mtim.tv_nsec;
}

std::string format_date(std::time_t time) {
  std::tm fields{};
  char date[32];
  return {date, std::strftime(date, sizeof date, "%F", gmtime_r(&time, &fields))};
}

std::vector<std::string> expand(const std::string& root, const std::string& pattern) {
  const std::string literal = resolve(root, pattern);
  if (modification_time(literal) != 0 || is_file(literal)) return {literal};
  // Only the pattern is a glob: the root's own name may hold brackets.
  const std::string relative = display_path(root, pattern);
  std::vector<std::string> found;
  match(relative.starts_with('/') ? "/" : root, words(relative, "/"), 0, found);
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<std::string> expand(const std::string& root, const std::vector<std::string>& patterns) {
  std::vector<std::string> all;
  for (const std::string& pattern : patterns)
    for (std::string& path : expand(root, pattern))
      if (!contains(all, path)) all.push_back(std::move(path));
  return all;
}

std::string read_bytes(const std::string& file) {
  const open_file stream(std::fopen(file.c_str(), "rb"));
  if (!stream) fail(file, "read");
  return read_stream(stream.get(), file);
}

std::string read_text(const std::string& file) {
  const std::string bytes = read_bytes(file);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw input_error({file}, "this file is UTF-16; save it as UTF-8");
  return plain_lines(bytes);
}

std::vector<row> read_rows(const std::string& file) {
  const std::string text = read_text(file);
  std::vector<row> rows;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (!trim(line).empty() && !trim(line).starts_with('#'))
      rows.push_back({number, std::string(line)});
  }
  return rows;
}

std::vector<row> read_versioned_rows(const std::string& file, const std::string& format,
                                     int newest) {
  std::vector<row> rows = read_rows(file);
  const std::string first = rows.empty() ? "" : one_line(rows.front().text);
  if (!first.starts_with(format + " "))
    throw input_error({file}, "this file does not start with '" + format + " VERSION'");
  const int version = to_int(first.substr(format.size() + 1), 0);
  if (version < 1 || version > newest || first != format + " " + std::to_string(version))
    throw input_error({file, rows.front().line}, "this release reads up to '" + format + " " +
                                                     std::to_string(newest) + "', not '" +
                                                     shorten(first, 60) + "'");
  rows.erase(rows.begin());
  return rows;
}

void replace_file(const std::string& file, std::string_view content) {
  std::error_code ignored;
  if (fs::file_size(file, ignored) == content.size() && read_bytes(file) == content) return;
  fs::create_directories(fs::path(file).parent_path(), ignored);

  // A device or pipe, such as /dev/stdout, cannot be replaced; a link keeps pointing at its file.
  const bool in_place = fs::is_other(fs::status(file, ignored));
  const std::string final = is_file(file) ? fs::canonical(file).string() : file;
  const std::string draft = in_place ? file : final + "." + std::to_string(getpid()) + ".tmp";
  open_file stream(std::fopen(draft.c_str(), "wb"));
  if (!stream) fail(file, "write");
  const bool written =
      std::fwrite(content.data(), 1, content.size(), stream.get()) == content.size();
  if (std::fclose(stream.release()) == 0 && written &&
      (in_place || std::rename(draft.c_str(), final.c_str()) == 0))
    return;
  const int cause = errno;
  if (!in_place) remove_file(draft);
  errno = cause;
  fail(file, "write");
}

process_result run_process(const std::vector<std::string>& arguments) {
  const scratch_folder scratch;
  const std::string output = scratch / "output", errors = scratch / "errors";
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments)
    pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, output.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, errors.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {127, "", std::strerror(error)};

  int state = 0;
  while (waitpid(child, &state, 0) < 0 && errno == EINTR) continue;
  return {WIFEXITED(state) ? WEXITSTATUS(state) : 128 + WTERMSIG(state), read_bytes(output),
          read_bytes(errors)};
}

std::string run_ruby(const project& setup, const std::string& script, const std::string& request) {
  const scratch_folder scratch;
  const std::string path = setup.data_folder + "/ruby/" + script;
  replace_file(scratch / "request", request);
  // Nearly all that Ruby allocates for a document stays alive, so early collections are wasted.
  const process_result result =
      run_process({"env", "RUBY_GC_HEAP_INIT_SLOTS=600000", "RUBY_GC_MALLOC_LIMIT=128000000",
                   "RUBY_GC_MALLOC_LIMIT_MAX=128000000", "RUBY_GC_OLDMALLOC_LIMIT=128000000",
                   "ruby", "-EUTF-8", path, scratch / "request", scratch / "answer"});
  if (result.exit_status != 0)
    throw input_error({path}, "clausetrace needs ruby and asciidoctor; running this script gave: " +
                                  shorten(result.errors, 600));
  std::fputs(result.errors.c_str(), stderr);
  return read_bytes(scratch / "answer");
}

std::string ask_git(const std::string& root, std::vector<std::string> question) {
  question.insert(question.begin(), {"git", "-C", root});
  const process_result git = run_process(question);
  return git.exit_status == 0 ? std::string(trim(git.output)) : "";
}

std::string current_commit(const std::string& root) {
  return ask_git(root, {"describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"});
}

} // namespace clausetrace
