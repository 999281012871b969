refsycl_layer(refsycl_host "${CMAKE_CURRENT_SOURCE_DIR}" refsycl_backend refsycl_host_execution)

# The worker threads are never stopped, so their code must never be unloaded.
target_link_options(refsycl PRIVATE "LINKER:-z,nodelete")
