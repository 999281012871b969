#include "graph/short_list.hpp"

#include <catch2/catch_test_macros.hpp>

#include <random>
#include <vector>

namespace {

using counted = std::shared_ptr<int>;
using counted_list = refsycl::graph::short_list<counted>;

} // namespace

TEST_CASE("A short list holds what a vector does, and each element once") {
  std::mt19937 random{1};
  std::vector<counted> values(5);
  for (int value = 0; value < 5; ++value) values[value] = std::make_shared<int>(value);
  counted_list subject;
  std::vector<counted> model;

  for (int round = 0; round < 4000; ++round) {
    const counted& value = values[random() % values.size()];
    switch (random() % 10) {
    case 0:
      subject.erase_if([&](const counted& each) { return each == value; });
      std::erase(model, value);
      break;
    case 1:
      subject.append(values.begin(), values.begin() + *value);
      model.insert(model.end(), values.begin(), values.begin() + *value);
      break;
    case 2:
      subject = counted_list{subject};
      break;
    case 3: {
      counted_list taken = subject.take();
      REQUIRE(subject.empty());
      subject = std::move(taken);
      break;
    }
    case 4:
      subject = {value};
      model = {value};
      break;
    case 5:
      subject.clear();
      model.clear();
      break;
    case 6:
      if (model.empty()) break;
      subject.pop_back();
      model.pop_back();
      break;
    case 7: // Its own element, which growing moves.
      if (model.empty()) break;
      subject.push_back(subject[0]);
      model.push_back(model[0]);
      break;
    default:
      subject.push_back(value);
      model.push_back(value);
    }
    REQUIRE(std::ranges::equal(subject, model));
    for (const counted& each : values)
      REQUIRE(each.use_count() == 1 + 2 * std::ranges::count(model, each));
  }
}

TEST_CASE("A short list lets go of its elements as it ends") {
  const counted value = std::make_shared<int>();
  for (const std::size_t count : {1, 2, 3}) {
    const std::vector<counted> source(count, value);
    const long before = value.use_count();
    CHECK(counted_list{source.begin(), source.end()}.size() == count);
    CHECK(value.use_count() == before);
  }
}
