#include "coroutines.hpp"

#include <memory>
#include <stdexcept>
#include <vector>

#include <ucontext.h>

namespace oracle {
namespace {

constexpr std::size_t stack_bytes = 256 * 1024;

struct coroutine {
  ucontext_t context{};
  std::function<void()> body;
  const std::size_t* awaited = nullptr;
  std::size_t seen = 0;
  bool finished = false;

  bool can_run() const { return !finished && (!awaited || *awaited != seen); }
};

ucontext_t scheduler;
coroutine* running = nullptr;

void enter() {
  running->body();
  running->finished = true;
}

char* stack_number(std::size_t index) {
  static std::vector<std::unique_ptr<char[]>> stacks;
  while (stacks.size() <= index)
    stacks.push_back(std::make_unique_for_overwrite<char[]>(stack_bytes));
  return stacks[index].get();
}

void prepare(ucontext_t& context, char* stack) {
  getcontext(&context);
  context.uc_stack = {.ss_sp = stack, .ss_flags = 0, .ss_size = stack_bytes};
  context.uc_link = &scheduler;
  makecontext(&context, enter, 0);
  // At each switch, AddressSanitizer forgets the bounds of the variables on the stack named here.
  context.uc_stack = {};
}

} // namespace

void run_in_turns(std::size_t count, const std::function<void(std::size_t)>& body) {
  std::vector<coroutine> all(count);
  for (std::size_t i = 0; i < count; ++i) {
    all[i].body = [&body, i] { body(i); };
    prepare(all[i].context, stack_number(i));
  }
  for (std::size_t left = count; left != 0;) {
    bool some_ran = false;
    for (coroutine& each : all) {
      if (!each.can_run()) continue;
      running = &each;
      swapcontext(&scheduler, &each.context);
      some_ran = true;
      if (each.finished) --left;
    }
    if (!some_ran) throw std::logic_error{"in the oracle, not all of a group reach a barrier"};
  }
}

void wait_for_change(const std::size_t& counter) {
  running->awaited = &counter;
  running->seen = counter;
  swapcontext(&running->context, &scheduler);
}

} // namespace oracle
