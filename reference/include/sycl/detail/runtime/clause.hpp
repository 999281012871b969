#pragma once

namespace sycl::detail {

/// The id of a clause of the specification, cited by an error.
class clause {
public:
  consteval explicit clause(const char* id) : id_(id) {}
  constexpr const char* id() const noexcept { return id_; }

private:
  const char* id_;
};

} // namespace sycl::detail
