#pragma once

#include <cstdint>
#include <random>
#include <string>

namespace refsycl::check {

/// What the environment asks of the checking mode.
struct options {
  std::uint64_t seed = 0;  ///< `REFSYCL_CHECK_SEED`. Zero varies nothing.
  bool carry_on = false;   ///< `REFSYCL_CHECK_CONTINUE`.
  std::string log;         ///< `REFSYCL_CHECK_LOG`: a file to which reports are appended.
  std::size_t devices = 1; ///< `REFSYCL_CHECK_DEVICES`.
  /// `REFSYCL_CHECK_TAKE_TURNS`: the devices have no concurrent access to shared USM.
  bool take_turns = false;
  std::size_t platforms = 1; ///< `REFSYCL_CHECK_PLATFORMS`.
  /// `REFSYCL_CHECK_MAX_GROUPS`: the most work-groups in a dimension. Zero sets no limit.
  std::size_t max_groups = 0;
};

/// Reads the environment at the first call, and exits with status 2 if a value makes no sense.
const options& current_options();

/// The choices that a seed varies. Each purpose has its own sequence, so that one choice does not
/// shift another.
class chooser {
public:
  enum class purpose : std::uint8_t { limits, commands, work_items };

  explicit chooser(purpose use)
      : varies_(current_options().seed != 0),
        engine_(current_options().seed * 4 + static_cast<std::uint64_t>(use)) {}

  /// A number below `count`; always zero without a seed.
  std::size_t below(std::size_t count) { return varies_ ? engine_() % count : 0; }

private:
  bool varies_;
  std::mt19937_64 engine_;
};

/// The numbers below a count in an order of the chooser's, in constant memory.
class permutation {
public:
  permutation(std::size_t count, chooser& choice);

  std::size_t operator[](std::size_t turn) const {
    if (stride_ == 1 && start_ == 0) return turn;
    __extension__ using wide = unsigned __int128;
    return static_cast<std::size_t>((wide{turn} * stride_ + start_) % count_);
  }

private:
  std::size_t count_, start_, stride_;
};

} // namespace refsycl::check
