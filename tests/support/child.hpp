#pragma once

// Tests of how a process starts or ends. The scenario is a hidden test case of the same program:
//
//   TEST_CASE("child: abort", "[.]") { ... }
//   const support::child_result child = support::run_child("child: abort");

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <system_error>
#include <vector>

namespace support {

struct child_result {
  int status = 0;     ///< As `waitpid` gives it.
  std::string output; ///< Standard output and standard error together.

  bool succeeded() const { return WIFEXITED(status) && WEXITSTATUS(status) == 0; }
  bool aborted() const { return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT; }
};

/// Runs a program in a new process, which is killed if it hangs. The words are those of `env`:
/// its options and settings, then the command.
inline child_result run_program(const std::vector<std::string>& words) {
  constexpr unsigned time_limit_in_seconds = 120;
  std::vector<const char*> arguments{"env"};
  for (const std::string& word : words) arguments.push_back(word.c_str());
  arguments.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    alarm(time_limit_in_seconds);
    execv("/usr/bin/env", const_cast<char* const*>(arguments.data()));
    _exit(127);
  }
  const int fork_error = errno;
  close(ends[1]);

  child_result result;
  std::array<char, 4096> chunk{};
  for (ssize_t length = 0; (length = read(ends[0], chunk.data(), chunk.size())) > 0;)
    result.output.append(chunk.data(), static_cast<std::size_t>(length));
  close(ends[0]);
  if (child < 0) throw std::system_error(fork_error, std::generic_category(), "fork");
  if (waitpid(child, &result.status, 0) != child)
    throw std::system_error(errno, std::generic_category(), "waitpid");
  return result;
}

/// Runs one test case of this program in a new process. Each setting, `NAME=value`, overrides the
/// inherited environment.
inline child_result run_child(const std::string& test, std::vector<std::string> settings = {}) {
  settings.insert(settings.end(),
                  {"/proc/" + std::to_string(getpid()) + "/exe", test, "-w", "NoAssertions"});
  return run_program(settings);
}

} // namespace support
