// Members of `queue` as programs call them that were built before submissions had a source line.
// The class cannot declare these beside their successors, since each call would be ambiguous. In
// the Itanium ABI a member is a function whose first parameter is the object.

#include <sycl/queue.hpp>

namespace refsycl::api::earlier {

using sycl::event, sycl::queue, sycl::detail::event_span;

constexpr auto nowhere = sycl::detail::call_site::here(nullptr, 0);

event memcpy(queue& self, void* to, const void* from, std::size_t bytes,
             event_span after) asm("_ZN4sycl5queue6memcpyEPvPKvmNS_6detail10event_spanE");
event memset(queue& self, void* to, int value, std::size_t bytes,
             event_span after) asm("_ZN4sycl5queue6memsetEPvimNS_6detail10event_spanE");
event prefetch(queue& self, const void* memory, std::size_t bytes,
               event_span after) asm("_ZN4sycl5queue8prefetchEPKvmNS_6detail10event_spanE");
event mem_advise(queue& self, const void* memory, std::size_t bytes, int advice,
                 event_span after) asm("_ZN4sycl5queue10mem_adviseEPKvmiNS_6detail10event_spanE");
event barrier(queue& self) asm("_ZN4sycl5queue25ext_oneapi_submit_barrierEv");
event barrier(queue& self, const std::vector<event>& events) asm(
    "_ZN4sycl5queue25ext_oneapi_submit_barrierERKSt6vectorINS_5eventESaIS2_EE");

event memcpy(queue& self, void* to, const void* from, std::size_t bytes, event_span after) {
  return self.memcpy(to, from, bytes, after, nowhere);
}

event memset(queue& self, void* to, int value, std::size_t bytes, event_span after) {
  return self.memset(to, value, bytes, after, nowhere);
}

event prefetch(queue& self, const void* memory, std::size_t bytes, event_span after) {
  return self.prefetch(memory, bytes, after, nowhere);
}

event mem_advise(queue& self, const void* memory, std::size_t bytes, int advice, event_span after) {
  return self.mem_advise(memory, bytes, advice, after, nowhere);
}

event barrier(queue& self) { return self.ext_oneapi_submit_barrier(nowhere); }

event barrier(queue& self, const std::vector<event>& events) {
  return self.ext_oneapi_submit_barrier(events, nowhere);
}

} // namespace refsycl::api::earlier
