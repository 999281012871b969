// Part of the examples' program that is compiled without --check.

#include <vector>

/// Flattened, or the linker would have it call the checked copies of the templates.
extern "C" [[gnu::flatten]] void append_unchecked(std::vector<int>& values, int next) {
  values.push_back(next);
}
