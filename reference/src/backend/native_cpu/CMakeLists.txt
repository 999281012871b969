refsycl_layer(refsycl_native_cpu "${CMAKE_CURRENT_SOURCE_DIR}" refsycl_host)
