#pragma once

// Running other programs, with no shell. One that cannot be started is a std::system_error whose
// text is meant for the user.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace refsycl {

/// A program, which is looked up in PATH, and its arguments.
using command = std::vector<std::string>;

namespace process_detail {

[[noreturn]] inline void fail(int error, const std::string& what) {
  throw std::system_error{error, std::generic_category(), what};
}

inline std::vector<char*> argument_vector(const command& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Each of the child's descriptors in `redirected` becomes a copy of `to`.
inline pid_t start(const command& words, std::initializer_list<int> redirected = {}, int to = -1) {
  const auto arguments = argument_vector(words);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int each : redirected) posix_spawn_file_actions_adddup2(&actions, to, each);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(error, "cannot run " + words[0]);
  return child;
}

inline std::optional<int> wait_for(pid_t child) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) return {};
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

class descriptor {
public:
  explicit descriptor(int number) : number_(number) {}
  descriptor(const descriptor&) = delete;
  descriptor& operator=(const descriptor&) = delete;
  ~descriptor() { close(number_); }

private:
  int number_;
};

} // namespace process_detail

/// Gives the exit status, or 128 plus the number of the signal that ended the program.
inline int run(const command& words) {
  const auto status = process_detail::wait_for(process_detail::start(words));
  if (!status) process_detail::fail(errno, "cannot wait for " + words[0]);
  return *status;
}

struct captured_run {
  std::optional<int> status; ///< As of `run`. Unknown if this process ignores SIGCHLD.
  std::string output;
};

/// Runs a program, and collects what it writes to the descriptors in `streams`.
inline captured_run capture(const command& words,
                            std::initializer_list<int> streams = {STDOUT_FILENO}) {
  using namespace process_detail;
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail(errno, "cannot make a pipe for " + words[0]);
  const descriptor reading{ends[0]};
  const pid_t child = [&] {
    const descriptor writing{ends[1]};
    return start(words, streams, ends[1]);
  }();

  std::string output;
  std::array<char, 4096> block{};
  for (ssize_t count = 0;
       (count = TEMP_FAILURE_RETRY(read(ends[0], block.data(), block.size()))) > 0;)
    output.append(block.data(), static_cast<std::size_t>(count));
  return {wait_for(child), std::move(output)};
}

/// Replaces this process with the program.
[[noreturn]] inline void become(const command& words) {
  const auto arguments = process_detail::argument_vector(words);
  execvp(arguments[0], arguments.data());
  process_detail::fail(errno, "cannot run " + words[0]);
}

} // namespace refsycl
