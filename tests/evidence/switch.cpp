// Preloaded into every process of a test. REFSYCL_MUTANT is the number of the mutant that is on.
// The file REFSYCL_MUTANT_TRACE gets the number of each that the process reaches, as four bytes.

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <utility>

namespace {

/// An open-addressed set, with room for several times the mutants that there are.
std::array<std::atomic<unsigned>, 1U << 16> reached;

bool is_new(unsigned id) {
  for (unsigned slot = id;; ++slot) {
    std::atomic<unsigned>& entry = reached[slot % reached.size()];
    unsigned held = entry.load(std::memory_order_relaxed);
    if (held == 0 && entry.compare_exchange_strong(held, id)) return true;
    if (held == id) return false;
  }
}

void trace(unsigned id) {
  static const char* const path = std::getenv("REFSYCL_MUTANT_TRACE");
  if (path == nullptr) return;
  const int error = errno;
  const int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0 || write(file, &id, sizeof id) < 0) std::abort();
  close(file);
  errno = error;
}

unsigned chosen() {
  const char* const number = std::getenv("REFSYCL_MUTANT");
  return number == nullptr ? 0 : static_cast<unsigned>(std::strtoul(number, nullptr, 16));
}

} // namespace

extern "C" bool refsycl_mutant_is_on(unsigned id) noexcept {
  static const unsigned active = chosen();
  // A note of switch.hpp counts only after the active mutant's switch, since clang evaluates a
  // constant branch of ?: whatever the condition.
  [[gnu::tls_model("initial-exec")]] static thread_local bool awaits_note = false;
  const bool is_note = id <= 2;
  const bool matters = is_note ? std::exchange(awaits_note, false) : active == 0 || id == active;
  if (matters && is_new(id)) trace(id);
  if (id == active) awaits_note = true;
  return id == active;
}
