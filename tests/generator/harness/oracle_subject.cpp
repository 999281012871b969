// Judges the generator, with no SYCL: a kernel without races gives the same results when its
// work-items take their turns backwards.

#include "oracle.hpp"
#include "subject.hpp"

void generated::run_on_subject(const trial& kernel, const memory& global) {
  const addresses at = global.on_host();
  if (kernel.shape.uses_sub_groups)
    oracle::place_in_runs(kernel.shape, 1 + kernel.seed % 32,
                          static_cast<placement*>(at[placements]));
  oracle::run(kernel, at, oracle::order::backward);
}
