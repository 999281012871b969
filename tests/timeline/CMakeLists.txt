# REFSYCL_TRACE and its kin: a script runs the scenes of one program, and reads what they leave.
find_program(REFSYCL_RUBY ruby REQUIRED)

add_executable(timeline-scenes scenes.cpp)
target_compile_options(timeline-scenes PRIVATE -O0)
add_sycl_to_target(TARGET timeline-scenes)
add_dependencies(timeline-scenes refsycl_level_zero_target)

# The same with the build's own compiler, since each finds the line of a call in its own way.
add_executable(timeline-scenes-plain scenes.cpp)
target_compile_options(timeline-scenes-plain PRIVATE -O0)
target_link_libraries(timeline-scenes-plain PRIVATE SYCL::SYCL)

function(refsycl_timeline_test name target program)
  add_test(NAME ${target}/${name}
    COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}" ${target}
      env "SCENES=$<TARGET_FILE:${program}>" "${REFSYCL_RUBY}" "${CMAKE_CURRENT_SOURCE_DIR}/timeline_test.rb")
  set_tests_properties(${target}/${name} PROPERTIES LABELS ${target} SKIP_RETURN_CODE 77)
endfunction()

refsycl_timeline_test(timeline-plain host timeline-scenes-plain)
if(REFSYCL_HAS_DEVICE_COMPILER)
  foreach(target IN LISTS REFSYCL_TARGETS)
    refsycl_timeline_test(timeline ${target} timeline-scenes)
  endforeach()
endif()
