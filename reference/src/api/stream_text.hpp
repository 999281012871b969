#pragma once

#include <sycl/detail/runtime/stream_log.hpp>

#include <span>
#include <string>

namespace refsycl::api {

/// The text that a stream's log stands for. No value is padded to more than `widest` characters.
std::string stream_text(std::span<const sycl::detail::stream_record> log, std::size_t widest);

} // namespace refsycl::api
