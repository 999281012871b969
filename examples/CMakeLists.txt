# Each example is a program that exits with 0 if its result is right. It runs on every target.
file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  set(name example-${stem})
  add_executable(${name} "${source}")
  add_sycl_to_target(TARGET ${name})
  target_compile_options(${name} PRIVATE -O0)
  foreach(target IN LISTS REFSYCL_TARGETS)
    add_test(NAME ${target}/${name}
      COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}" ${target}
        $<TARGET_FILE:${name}>)
    set_tests_properties(${target}/${name} PROPERTIES LABELS "example;${target}" SKIP_RETURN_CODE 77)
  endforeach()
endforeach()
