#pragma once

// Memory from the system, with control over its pages.

#include <sys/mman.h>

#include <cerrno>
#include <cstddef>
#include <system_error>

namespace support {

/// Zeroed memory between two pages that no one may touch. It takes room only where it is written.
class guarded_pages {
public:
  static constexpr std::size_t page = 4096;

  /// `bytes` is a multiple of `page`.
  explicit guarded_pages(std::size_t bytes = page)
      : bytes_(bytes), all_(mmap(nullptr, bytes + 2 * page, PROT_NONE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (all_ == MAP_FAILED || !allow(PROT_READ | PROT_WRITE))
      throw std::system_error(errno, std::generic_category(), "mapping guarded pages");
    madvise(begin<char>(), bytes, MADV_NOHUGEPAGE);
  }
  guarded_pages(const guarded_pages&) = delete;
  guarded_pages& operator=(const guarded_pages&) = delete;
  ~guarded_pages() { munmap(all_, bytes_ + 2 * page); }

  /// Sets the protection of the memory between the guards.
  bool allow(int protection) const { return mprotect(begin<char>(), bytes_, protection) == 0; }

  template <class T>
  T* begin() const {
    return reinterpret_cast<T*>(static_cast<char*>(all_) + page);
  }

  /// The `count` elements that end at the upper guard.
  template <class T>
  T* last(std::size_t count) const {
    return reinterpret_cast<T*>(begin<char>() + bytes_) - count;
  }

private:
  std::size_t bytes_;
  void* all_;
};

} // namespace support
