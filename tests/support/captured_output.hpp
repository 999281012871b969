#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>
#include <unistd.h>

namespace support {

/// Collects what the process writes to its standard output, for as long as it exists.
class captured_output {
public:
  captured_output() {
    if (file_ == nullptr || saved_ < 0) throw std::runtime_error("cannot capture the output");
    std::fflush(stdout);
    dup2(fileno(file_), STDOUT_FILENO);
  }
  captured_output(const captured_output&) = delete;
  captured_output& operator=(const captured_output&) = delete;
  ~captured_output() {
    std::fflush(stdout);
    dup2(saved_, STDOUT_FILENO);
    close(saved_);
    std::fclose(file_);
  }

  /// What has reached the file descriptor so far. Flushes nothing.
  std::string text() const {
    std::string all;
    char part[4096];
    ssize_t count = 0;
    while ((count = pread(fileno(file_), part, sizeof(part), static_cast<off_t>(all.size()))) > 0)
      all.append(part, static_cast<std::size_t>(count));
    return all;
  }

private:
  std::FILE* file_ = std::tmpfile();
  int saved_ = dup(STDOUT_FILENO);
};

} // namespace support
