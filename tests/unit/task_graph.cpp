// The graph is fed events by hand, with no thread or device.

#include "graph/task_graph.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>

namespace {

using refsycl::graph::site;
using refsycl::graph::stage;

struct task : refsycl::graph::node<task> {
  using node::node;
};
using task_ptr = std::shared_ptr<task>;
using tasks = refsycl::graph::short_list<task_ptr>;

constexpr char names[5]{};
constexpr site host{}, channel{&names[0], &names[1]}, sibling{&names[0], &names[2]},
    foreign{&names[3], &names[4]};

const std::exception_ptr cause = std::make_exception_ptr(std::runtime_error{"refused"});

struct fixture {
  task_ptr add(site where, const tasks& dependencies = {}, const tasks& needs = {}) {
    auto next = std::make_shared<task>(where);
    graph.added(next, dependencies, needs);
    return next;
  }

  /// The tasks to start, since the last call.
  tasks take_starts() {
    tasks ready;
    for (const auto& next : std::exchange(todo.start, {})) ready.push_back(next.task);
    return ready;
  }

  refsycl::graph::actions<task> todo;
  refsycl::graph::task_graph<task> graph{todo};
};

} // namespace

TEST_CASE_METHOD(fixture, "within a context a task starts as soon as its dependency has") {
  const auto first = add(channel), same = add(channel, {first}), other = add(sibling, {first});
  CHECK(take_starts() == tasks{first});
  graph.started(first);
  REQUIRE(todo.start.size() == 2);
  CHECK(todo.start[0].task == same);
  CHECK(todo.start[0].after.empty());
  CHECK(todo.start[1].task == other);
  CHECK(todo.start[1].after == tasks{first});
  CHECK(todo.watch.empty());
}

TEST_CASE_METHOD(fixture, "across contexts a task waits for the end, which is watched for once") {
  const auto first = add(channel), second = add(foreign, {first}), third = add(host, {first});
  take_starts();
  CHECK(todo.watch.empty());
  graph.started(first);
  CHECK(todo.watch == tasks{first});
  CHECK(take_starts().empty());
  graph.ended(first);
  CHECK(take_starts() == tasks{second, third});
  CHECK(todo.dispose == tasks{first});
}

TEST_CASE_METHOD(fixture, "a failure cancels the tasks that need it, and no others") {
  const auto copy = add(channel), user = add(channel, {}, {copy}), later = add(channel, {copy});
  take_starts();
  graph.failed(*copy, cause);
  graph.started(copy);
  REQUIRE(todo.start.size() == 2);
  CHECK(todo.start[0].is_cancelled);
  CHECK_FALSE(todo.start[1].is_cancelled);
  CHECK(user->failure() == cause);
  CHECK_FALSE(later->failure());
}

TEST_CASE_METHOD(fixture, "a long chain of needs completes without recursion") {
  tasks chain{add(channel)};
  for (graph.started(chain.back()); chain.size() < 200'000; graph.started(chain.back()))
    chain.push_back(add(channel, {}, {chain.back()}));
  for (std::size_t index = chain.size() - 1; index != 0; --index) graph.ended(chain[index]);
  CHECK(todo.dispose.empty());
  graph.failed(*chain[0], cause);
  graph.ended(chain[0]);
  CHECK((todo.dispose == chain));
  CHECK(chain.back()->failure() == cause);
  for (const auto& next : chain) graph.disposed(*next);
}

namespace {

enum class edge : std::uint8_t { none, follows, needs };

/// Three tasks, each with an edge from each earlier one. The first fails at its end, or not at all.
struct scenario {
  std::array<site, 3> sites;
  std::array<std::array<edge, 3>, 3> edges; ///< To the first index, from the second.
  bool first_fails;
};

/// Plays a scenario, as an executor might. Each rule that the graph breaks is noted.
class play : fixture {
public:
  explicit play(const scenario& plot) : plot_(plot) {}
  play(const play&) = delete;
  play& operator=(const play&) = delete;

  /// The tasks of an unfinished play hold each other, so it is played to its end.
  ~play() {
    for (auto next = moves(); !next.empty(); next = moves()) next.front()();
    for (const task_ptr& each : all_) graph.disposed(*each);
  }

  /// The events that could come next.
  std::vector<std::function<void()>> moves() {
    std::vector<std::function<void()>> possible;
    if (all_.size() < 3) possible.emplace_back([this] { add_next(); });
    for (std::size_t at = 0; at < all_.size(); ++at) {
      if (!state_[at].launched) continue;
      if (!state_[at].started) possible.emplace_back([this, at] { start(at); });
      // A waiter may retire a task of a channel before its starter has told the graph.
      if (!state_[at].ended && (state_[at].started || plot_.sites[at].channel != nullptr))
        possible.emplace_back([this, at] { end(at); });
    }
    return possible;
  }

  void check_outcome() {
    std::array fails{plot_.first_fails, false, false};
    for (std::size_t at = 0; at < 3; ++at) {
      for (std::size_t from = 0; from < at; ++from)
        fails[at] = fails[at] || (fails[from] && plot_.edges[at][from] == edge::needs);
      expect(std::ranges::count(todo.dispose, all_[at]) == 1, "each task is disposed of once");
      expect((all_[at]->failure() != nullptr) == fails[at], "failure follows the needs alone");
    }
  }

  const char* broken = nullptr;

private:
  struct progress {
    bool launched = false, started = false, ended = false;
  };

  void expect(bool holds, const char* rule) {
    if (!holds) broken = rule;
  }

  void add_next() {
    const std::size_t at = all_.size();
    tasks dependencies, needs;
    for (std::size_t from = 0; from < at; ++from)
      if (plot_.edges[at][from] != edge::none)
        (plot_.edges[at][from] == edge::needs ? needs : dependencies).push_back(all_[from]);
    all_.push_back(add(plot_.sites[at], dependencies, needs));
    check_actions();
  }

  void start(std::size_t at) {
    state_[at].started = true;
    graph.started(all_[at]);
    check_actions();
  }

  void end(std::size_t at) {
    state_[at].ended = true;
    if (at == 0 && plot_.first_fails) graph.failed(*all_[at], cause);
    graph.ended(all_[at]);
    check_actions();
  }

  void check_actions() {
    for (const auto& next : std::exchange(todo.start, {})) {
      const auto at = static_cast<std::size_t>(std::ranges::find(all_, next.task) - all_.begin());
      expect(!std::exchange(state_[at].launched, true), "a task starts once");
      for (std::size_t from = 0; from < at; ++from)
        if (plot_.edges[at][from] != edge::none && !state_[from].ended)
          expect(state_[from].started && driver_orders(from, at, next.after),
                 "a task starts only behind its dependencies");
    }
    for (std::size_t at = 0; at < all_.size(); ++at)
      for (std::size_t from = 0; from < at; ++from) check_edge(from, at);
  }

  bool driver_orders(std::size_t from, std::size_t to, const tasks& after) const {
    const site one = plot_.sites[from], other = plot_.sites[to];
    return one.context != nullptr && one.context == other.context &&
           (one.channel == other.channel || std::ranges::count(after, all_[from]) != 0);
  }

  void check_edge(std::size_t from, std::size_t to) {
    const bool is_needed = plot_.edges[to][from] == edge::needs;
    if (is_needed && all_[to]->has_reached(stage::complete))
      expect(all_[from]->has_reached(stage::complete), "a task completes after its needs");
    const bool holds_back =
        plot_.edges[to][from] != edge::none &&
        ((!state_[to].launched && plot_.sites[from].context != plot_.sites[to].context) ||
         (is_needed && state_[to].ended));
    if (holds_back && plot_.sites[from].channel != nullptr && state_[from].started &&
        !state_[from].ended)
      expect(std::ranges::count(todo.watch, all_[from]) == 1, "what holds a task back is watched");
  }

  const scenario& plot_;
  tasks all_;
  std::array<progress, 3> state_{};
};

/// Plays every order of events that begins with these choices. Gives how many there were.
std::size_t explore(const scenario& plot, std::vector<std::size_t>& choices) {
  play game{plot};
  for (const std::size_t choice : choices) game.moves()[choice]();
  const std::size_t options = game.moves().size();
  if (options == 0) game.check_outcome();
  if (game.broken != nullptr) FAIL(game.broken << ", after " << choices.size() << " events");
  std::size_t orders = options == 0 ? 1 : 0;
  for (std::size_t choice = 0; choice < options; ++choice) {
    choices.push_back(choice);
    orders += explore(plot, choices);
    choices.pop_back();
  }
  return orders;
}

} // namespace

TEST_CASE("the rules hold for three tasks in every order of events") {
  using enum edge;
  constexpr std::array<site, 3> placements[]{{channel, channel, sibling},
                                             {channel, sibling, host},
                                             {channel, foreign, channel},
                                             {host, channel, channel}};
  // From the first to the second, from the first to the third, and from the second to the third.
  constexpr std::array<edge, 3> shapes[]{{needs, none, needs},
                                         {needs, follows, follows},
                                         {follows, needs, none},
                                         {follows, needs, needs},
                                         {none, follows, needs}};
  for (const auto& sites : placements)
    for (const auto& [first, second, third] : shapes)
      for (const bool fails : {false, true}) {
        std::vector<std::size_t> choices;
        CHECK(explore({sites, {{{}, {first}, {second, third}}}, fails}, choices) > 1);
      }
}
