# driver.hpp declares what is used of CUDA, so no toolkit is needed.
refsycl_layer(refsycl_cuda "${CMAKE_CURRENT_SOURCE_DIR}" refsycl_backend)
