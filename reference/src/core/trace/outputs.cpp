#include "core/trace/outputs.hpp"

#include "core/trace/writers.hpp"

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include <unistd.h>

namespace refsycl::trace {
namespace {

std::string path_for(std::string_view name) {
  std::string path;
  if (char folder[PATH_MAX]; !name.starts_with('/') && getcwd(folder, sizeof folder) != nullptr)
    append(path, {folder, "/"});
  while (!name.empty()) {
    const bool is_process = name.starts_with("%p");
    append(path, {is_process ? decimal(getpid()) : std::string{name[0]}});
    name.remove_prefix(is_process || name.starts_with("%%") ? 2 : 1);
  }
  return path;
}

void complain(const output& target, std::string_view cause) {
  put(stderr,
      {"RefSYCL: ", target.variable, ": cannot write ", printable(target.path), ": ", cause, "\n"});
}

/// Empties the file, and writes the record to it if there is one. No file stays open in between,
/// for the program to close or a child to inherit.
bool replace_file(const output& target, const record* whole) {
  std::FILE* const file = std::fopen(target.path.c_str(), "we");
  bool is_written = file != nullptr;
  if (is_written) {
    if (whole != nullptr) target.write(*whole, file);
    is_written = std::ferror(file) == 0;
    is_written = std::fclose(file) == 0 && is_written;
  }
  if (!is_written) complain(target, std::strerror(errno));
  return is_written;
}

} // namespace

std::vector<output> prepare_outputs() {
  output known[] = {{"REFSYCL_TRACE", write_timeline, {}},
                    {"REFSYCL_TRACE_SUMMARY", write_summary, {}},
                    {"REFSYCL_TRACE_GRAPH", write_graph, {}}};
  std::vector<output> usable;
  for (output& next : known) {
    const char* const name = secure_getenv(next.variable);
    if (name == nullptr || *name == '\0') continue;
    if (name != std::string_view{"-"}) {
      next.path = path_for(name);
      const output* rival = nullptr;
      for (const output& earlier : usable)
        if (earlier.path == next.path) rival = &earlier;
      if (rival != nullptr) complain(next, joined({rival->variable, " names it too"}));
      if (rival != nullptr || !replace_file(next, nullptr)) continue;
    }
    usable.push_back(next);
  }
  return usable;
}

void write_output(const output& target, const record& whole) {
  if (target.path.empty())
    target.write(whole, stderr);
  else
    replace_file(target, &whole);
}

} // namespace refsycl::trace
