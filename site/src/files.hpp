#pragma once

#include <clausetrace/clausetrace.hpp>

#include <ctime>

// The operating system: files, paths and processes. Failures throw input_error.
namespace clausetrace {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

/// `path` if it is absolute, else below `folder`; in normal form.
std::string resolve(const std::string& folder, const std::string& path);

/// How the model names a file: relative to `root` if it lies below it.
std::string display_path(const std::string& root, const std::string& path);

/// The path with `id` for its last ID, since the folders before it may hold those letters too.
std::string with_id(std::string pattern, const std::string& id);

bool is_glob(std::string_view pattern);
std::string parent_folder(const std::string& path);
std::string file_name(const std::string& path);
std::string file_stem(const std::string& path);
bool is_file(const std::string& path);
bool is_folder(const std::string& path);
void remove_file(const std::string& path);

/// When the file last changed, in nanoseconds since 1970; 0 if there is none.
long long modification_time(const std::string& path);

/// As `2025-01-31`, in UTC.
std::string format_date(std::time_t time);

/// The files and folders that a path or glob names, sorted. `**/` stands for any folders.
std::vector<std::string> expand(const std::string& root, const std::string& pattern);
std::vector<std::string> expand(const std::string& root, const std::vector<std::string>& patterns);

std::string read_bytes(const std::string& file);

/// The text of a file, without a byte-order mark and with LF line ends.
std::string read_text(const std::string& file);

/// A line of a file that is neither blank nor a `#` comment.
struct row {
  int line;
  std::string text;
};

std::vector<row> read_rows(const std::string& file);

/// The rows after a first one that reads `FORMAT VERSION`, for a version from 1 to `newest`.
std::vector<row> read_versioned_rows(const std::string& file, const std::string& format,
                                     int newest);

struct process_result {
  int exit_status; ///< 127 if the program could not be started.
  std::string output, errors;
};

/// Runs a program from the PATH, with no shell.
process_result run_process(const std::vector<std::string>& arguments);

/// Runs a script of share/clausetrace/ruby, which reads `request` and writes the result.
std::string run_ruby(const project& setup, const std::string& script, const std::string& request);

/// What git prints when it is run in `root`, trimmed; empty if it fails.
std::string ask_git(const std::string& root, std::vector<std::string> question);

/// The commit that is checked out in `root`, with `-dirty` after edits; empty outside git.
std::string current_commit(const std::string& root);

} // namespace clausetrace
