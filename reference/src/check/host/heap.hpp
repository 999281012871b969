#pragma once

// The blocks of the C library's heap. Nothing here but `follow` needs a lock.

#include "check/host/objects.hpp"
#include "check/host/trails.hpp"

// The allocator that glibc exports for those who stand in for `malloc`.
extern "C" {
void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);
void __libc_free(void* block);
}

namespace refsycl::check::heap {

/// Records a new block, unless it is null or the checker's own, and returns it.
void* add(void* block, std::size_t bytes, trail made);

/// As `free`. The block is held back for a while, and is known to be dead for just that long: once
/// the allocator has it again, its addresses may come back by way of `mmap`.
void release(void* block, trail freed);

/// As `realloc`, for a block that is not null and a size that is not zero.
void* resize(void* block, std::size_t bytes, trail resized);

/// A vector that has a block to itself has elements in just the first bytes of it.
void note_elements(address_range capacity, std::size_t used_bytes);

/// See `follow_object`.
std::optional<host_object> follow(std::uintptr_t address);

} // namespace refsycl::check::heap
