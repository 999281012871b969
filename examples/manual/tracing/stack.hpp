#pragma once

#include <vector>

class stack {
public:
  // @clause{stack-starts-empty}
  bool empty() const { return elements_.empty(); }

  void push(int value) { elements_.push_back(value); }

  // @clause{stack-pop-order}
  int pop() {
    const int newest = elements_.back();
    elements_.pop_back();
    return newest;
  }

private:
  std::vector<int> elements_;
};
