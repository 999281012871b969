// An address does not tell which argument a pointer came from. So when two arguments of a kernel
// with `kernel_args_restrict` point into one allocation, the kernel first runs in a child process
// where each has a copy of its own, which is how C99 defines "based on". That run may stray from
// the real one, if it compares the pointers, so what it finds is only a suspicion.

#include "check/device/kernel_run.hpp"

#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace refsycl::check {
namespace {

using role = allocation::role;

/// A probe that strayed may never end.
constexpr unsigned time_limit_seconds = 60;

/// For each allocation that several arguments point into, their offsets within the body.
using shared_allocations = std::map<allocation*, std::vector<std::size_t>>;

std::byte* pointer_at(std::span<const std::byte> body, std::size_t offset) {
  std::byte* pointer = nullptr;
  std::memcpy(static_cast<void*>(&pointer), &body[offset], sizeof(void*));
  return pointer;
}

shared_allocations find_shared(std::span<const std::byte> body) {
  shared_allocations found;
  for (std::size_t offset = 0; offset + sizeof(void*) <= body.size(); offset += sizeof(void*)) {
    allocation* const memory = arena::find(pointer_at(body, offset));
    if (memory != nullptr && !memory->is_freed &&
        (memory->use == role::usm || memory->use == role::buffer))
      found[memory].push_back(offset);
  }
  std::erase_if(found, [](const auto& entry) { return entry.second.size() < 2; });
  return found;
}

/// The first access to a byte, or the first write once there has been one.
struct touch {
  const allocation* through = nullptr;
  site where{};
  bool wrote = false;
};

void isolate_child() {
  in_probe = true;
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  for (const int fatal : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL})
    std::signal(fatal, SIG_DFL);
  alarm(time_limit_seconds);
}

[[noreturn]] void run_probe(const kernel_launch& launch, const shared_allocations& shared,
                            aliasing& verdict) {
  isolate_child();
  kernel_run kernel{launch};
  std::map<const allocation*, allocation*> originals;
  std::map<const allocation*, std::vector<touch>> touches;
  for (const auto& [original, arguments] : shared) {
    touches[original].resize(original->bytes);
    for (const std::size_t offset : arguments) {
      allocation* const alias = arena::allocate(original->bytes, shadow_page::bytes, role::alias);
      if (alias == nullptr) std::_Exit(0);
      std::memcpy(alias->begin, original->begin, original->bytes);
      std::byte* const pointer =
          alias->begin + original->offset_of(pointer_at(launch.body, offset));
      std::memcpy(const_cast<std::byte*>(&launch.body[offset]), static_cast<const void*>(&pointer),
                  sizeof(void*));
      originals[alias] = original;
      kernel.watch(*alias);
    }
  }

  kernel.probe = [&](allocation& alias, const access& made) {
    if (alias.use != role::alias) return;
    const std::size_t first = alias.offset_of(made.address);
    if (!alias.holds(first, made.bytes)) std::_Exit(0);
    const allocation& original = *originals[&alias];
    auto& history = touches[&original];
    for (std::size_t at = first; at < first + made.bytes; ++at) {
      touch& earlier = history[at];
      // @clause{restrict-disjoint-arguments} @clause{restrict-shared-reads}
      // @clause{restrict-separate-parts} @clause{restrict-derived-pointers}
      if (earlier.through != nullptr && earlier.through != &alias &&
          (earlier.wrote || made.writes)) {
        verdict = {original.begin + at, innermost_address(earlier.where),
                   innermost_address(made.where), earlier.wrote};
        std::_Exit(0);
      }
      if (earlier.through == nullptr || (made.writes && !earlier.wrote))
        earlier = {&alias, made.where, made.writes};
      else if (earlier.through != &alias)
        earlier = {&original, made.where,
                   false}; // Read through two: a write through any is a breach.
    }
  };
  kernel.run();
  std::_Exit(0);
}

} // namespace

aliasing probe_for_aliasing(const kernel_launch& launch) {
  const shared_allocations shared = find_shared(launch.body);
  // @clause{restrict-shared-reads} @clause{restrict-separate-parts}
  // @clause{restrict-disjoint-arguments}
  if (shared.empty()) return {};

  void* const page =
      mmap(nullptr, sizeof(aliasing), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  const pid_t child = page != MAP_FAILED ? fork() : -1;
  if (child == 0) run_probe(launch, shared, *new (page) aliasing);
  aliasing verdict;
  if (child > 0) {
    TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
    verdict = *static_cast<aliasing*>(page);
  } else {
    std::perror("refsycl: cannot check kernel_args_restrict");
  }
  if (page != MAP_FAILED) munmap(page, sizeof(aliasing));
  return verdict;
}

} // namespace refsycl::check
