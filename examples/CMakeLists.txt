# Runs the program NAME on every target through SCRIPT, which takes the build folder and the target.
function(refsycl_example_tests name script)
  foreach(target IN LISTS REFSYCL_TARGETS)
    add_test(NAME ${target}/${name}
      COMMAND "${PROJECT_SOURCE_DIR}/${script}" "${PROJECT_BINARY_DIR}" ${target} $<TARGET_FILE:${name}>)
    set_tests_properties(${target}/${name} PROPERTIES LABELS "example;${target}" SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# Each example is a program that exits with 0 if its result is right. It runs on every target.
file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  set(name example-${stem})
  add_executable(${name} "${source}")
  add_sycl_to_target(TARGET ${name})
  target_compile_options(${name} PRIVATE -O0)
  refsycl_example_tests(${name} scripts/on-target.sh)
endforeach()

# The examples of the API reference, which shows each with what it prints on the host device. Those
# under manual/ are built by the commands of the pages that show them.
add_custom_target(api-examples)
file(GLOB sources CONFIGURE_DEPENDS "api/*.cpp")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  set(name example-api-${stem})
  add_executable(${name} "${source}")
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${stem} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
  target_compile_options(${name} PRIVATE -O0)
  refsycl_sycl_test_target(${name})
  add_dependencies(api-examples ${name})
  refsycl_example_tests(${name} tests/manual/api-example.sh)
  set_property(TEST host/${name} APPEND PROPERTY LABELS manual)
endforeach()
