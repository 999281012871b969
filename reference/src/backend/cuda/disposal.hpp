#pragma once

// To free memory or to unload code, the driver first waits for every stream of the context. So
// those calls are put off until no stream has work.

#include "cuda/api.hpp"

#include <functional>

namespace refsycl::backend::cuda {

/// Has disposals wait for a stream, for as long as it lives.
class watched_stream {
public:
  watched_stream(context_handle context, stream_handle stream);
  watched_stream(const watched_stream&) = delete;
  watched_stream& operator=(const watched_stream&) = delete;
  ~watched_stream();

  bool is_busy() const;

private:
  context_handle context_;
  stream_handle stream_;
};

/// Runs `disposal`, with `context` current, once no stream has work. It must not throw.
void dispose_when_idle(context_handle context, std::function<void()> disposal);

/// Runs the disposals that were put off, unless that would wait. It is cheap if there are none.
void dispose_if_idle();

/// Runs them even if that waits.
void dispose_now();

} // namespace refsycl::backend::cuda
