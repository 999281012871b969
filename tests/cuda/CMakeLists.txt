# The CUDA back end, on a stand-in for the driver. scripts/report-gpu.sh runs them on a GPU too.
if(NOT REFSYCL_HAS_DEVICE_COMPILER)
  return()
endif()

set(private_headers "${PROJECT_SOURCE_DIR}/reference/src" "${PROJECT_SOURCE_DIR}/reference/src/backend")
add_library(cuda_stand_in SHARED stand_in.cpp)
set_target_properties(cuda_stand_in PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")
target_include_directories(cuda_stand_in PRIVATE ${private_headers})
target_compile_options(cuda_stand_in PRIVATE -O0 -fno-sanitize=all)

refsycl_test_program(cuda-backend devices.cpp interop.cpp launches.cpp memory.cpp)
target_include_directories(cuda-backend PRIVATE ${private_headers})
target_compile_definitions(cuda-backend PRIVATE
  "STAND_IN=\"$<TARGET_FILE:cuda_stand_in>\"" "REFSYCL_LS=\"$<TARGET_FILE:refsycl-ls>\"")
target_link_libraries(cuda-backend PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(cuda-backend cuda_stand_in refsycl-ls)
refsycl_sycl_test_target(cuda-backend)
refsycl_compile_together(cuda-backend)
refsycl_tagged_test(cuda-backend TARGETS host)

get_property(driver GLOBAL PROPERTY REFSYCL_DRIVER)
refsycl_test_program(cuda-images images.cpp)
target_link_libraries(cuda-images PRIVATE refsycl_driver)
target_compile_definitions(cuda-images PRIVATE DRIVER="${driver}"
  FLAGS_FILE="${CMAKE_CURRENT_BINARY_DIR}/../compiler/flags.rsp"
  LINK_FLAGS_FILE="${CMAKE_CURRENT_BINARY_DIR}/../compiler/link-flags.rsp"
  "STAND_IN=\"$<TARGET_FILE:cuda_stand_in>\"" STAND_IN_HEADER="${CMAKE_CURRENT_SOURCE_DIR}/stand_in.hpp"
  BACKEND_FOLDER="${PROJECT_SOURCE_DIR}/reference/src/backend")
add_dependencies(cuda-images refsycl_test_header refsycl cuda_stand_in)
refsycl_tagged_test(cuda-images TARGETS host)

# `./run test` installs this ptxas.
add_executable(cuda-assemble assemble.cpp)
target_link_libraries(cuda-assemble PRIVATE refsycl_driver)
target_compile_options(cuda-assemble PRIVATE -O0)
get_property(programs GLOBAL PROPERTY REFSYCL_TAGGED_PROGRAMS)
list(FILTER programs INCLUDE REGEX "^conformance-")
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>")
add_test(NAME cuda/assemble
  COMMAND cuda-assemble "${PROJECT_SOURCE_DIR}/.deps/ptxas/bin/ptxas" ${programs})
set_tests_properties(cuda/assemble PROPERTIES SKIP_RETURN_CODE 77 COST 10)

add_test(NAME cuda/backend-contract COMMAND backend-contract "[no-kernel]")
set_tests_properties(cuda/backend-contract PROPERTIES
  ENVIRONMENT "ONEAPI_DEVICE_SELECTOR=cuda:0;REFSYCL_CUDA_DRIVER=$<TARGET_FILE:cuda_stand_in>")
