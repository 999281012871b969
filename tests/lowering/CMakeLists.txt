# Kernels whose code is hard to lower, run on each target; and what the images of others hold.
add_subdirectory(kernels)

refsycl_test_program(lowering-hierarchical hierarchical.cpp)
# With optimisation, so that the native CPU device runs the work-items as lanes.
target_compile_options(lowering-hierarchical PRIVATE -O2)
add_sycl_to_target(TARGET lowering-hierarchical)
refsycl_untagged_test(lowering-hierarchical TARGETS ${REFSYCL_TARGETS})

if(TARGET refsycl_test_header)
  get_property(driver GLOBAL PROPERTY REFSYCL_DRIVER)
  refsycl_test_program(lowering-images images.cpp)
  target_compile_definitions(lowering-images PRIVATE
    DRIVER="${driver}" FLAGS_FILE="${CMAKE_CURRENT_BINARY_DIR}/../compiler/flags.rsp")
  target_link_libraries(lowering-images PRIVATE refsycl_driver)
  add_dependencies(lowering-images refsycl_test_header)
  refsycl_tagged_test(lowering-images TARGETS host)
endif()
