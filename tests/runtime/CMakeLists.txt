# What RefSYCL promises on every target beyond SYCL, and the limits of its own workings.
refsycl_sycl_tests(runtime)
