#pragma once

#include "trial.hpp"

#include <memory>
#include <new>
#include <optional>

namespace generated {

/// The strictest alignment that the generator asks for.
inline constexpr std::size_t strictest_alignment = 256;

/// Zeroed bytes in an allocation of their own, so that AddressSanitizer knows their bounds.
class block {
public:
  explicit block(std::size_t size)
      : size_(size), bytes_(operator new(size, std::align_val_t{strictest_alignment})) {
    std::memset(data(), 0, size);
  }

  std::byte* data() const { return static_cast<std::byte*>(bytes_.get()); }
  std::size_t size() const { return size_; }

private:
  struct release {
    void operator()(void* bytes) const {
      operator delete(bytes, std::align_val_t{strictest_alignment});
    }
  };

  std::size_t size_;
  std::unique_ptr<void, release> bytes_;
};

/// The global memory of one run of a kernel. Its first values follow from the seed alone.
class memory {
public:
  explicit memory(const trial& kernel);

  const block& operator[](std::size_t which) const { return parts_[which].bytes; }
  addresses on_host() const;

  /// Says how many fields differ from those of `expected`, and which is the first.
  std::optional<std::string> difference_from(const memory& expected) const;

private:
  struct part {
    const char* name;
    element_type type;
    block bytes;
  };

  std::vector<part> parts_;
};

} // namespace generated
