#pragma once

// Native memory, for the drivers whose handle of it is its address.

#include "backend/interop.hpp"

namespace refsycl::backend {

/// Memory of the program's, from an address to the end of its allocation.
class addressed_memory final : public interop_context::adopted_memory {
public:
  /// `carrier` is a device that can reach it.
  addressed_memory(context& owner, device& carrier, foreign memory, std::size_t size)
      : context_(owner), carrier_(carrier), memory_(memory), size_(size) {}
  ~addressed_memory() override {
    // @clause{level-zero-ownership-keep} @clause{level-zero-ownership-transfer}
    if (memory_.owned) context_.release(memory_.handle);
  }

  void* native() const override { return memory_.handle; }
  std::size_t size() const override { return size_; }
  void read(std::span<std::byte> to) override { copy(to.data(), memory_.handle, to.size()); }
  void write(std::span<const std::byte> from) override {
    copy(memory_.handle, from.data(), from.size());
  }

private:
  void copy(void* to, const void* from, std::size_t bytes) {
    const auto carrier = context_.open_channel(carrier_, false);
    const event_ptr done = carrier->copy(to, from, bytes, {});
    carrier->flush();
    done->wait();
  }

  context& context_;
  device& carrier_;
  foreign memory_;
  std::size_t size_;
};

/// See `interop_context::view`.
class address_view final : public object {
public:
  address_view(void* memory, std::shared_ptr<const void> owner)
      : memory_(memory), owner_(std::move(owner)) {}

  void* native() const override { return memory_; }

private:
  void* memory_;
  std::shared_ptr<const void> owner_;
};

} // namespace refsycl::backend
