# A few generated kernels on each target. docs/generator.adoc explains them, and the long runs.

find_program(REFSYCL_RUBY ruby REQUIRED)
file(GLOB generator CONFIGURE_DEPENDS generate.rb lib/*.rb)

# Together these have every feature, and the host runs 20 and 23 in lockstep.
set(seeds 3 4 6 10 12 16 17 20 23 25 33 37 40)
# Each of these has shown a fault of its own kind.
list(APPEND seeds 22 29 59 169 248 510 573 649 1214 1828 2275)
# These have work-groups of whole vectors.
list(APPEND seeds 1000003 1000004 1000007)
# The statement that --mutate takes from each of these has an effect.
set(mutated_seeds 7 10 12)

add_library(generator-harness OBJECT
  harness/coroutines.cpp harness/main.cpp harness/memory.cpp harness/oracle.cpp)
target_include_directories(generator-harness PUBLIC harness)
add_library(generator-sycl-subject OBJECT harness/sycl_subject.cpp)
target_link_libraries(generator-sycl-subject PRIVATE SYCL::SYCL)
target_compile_options(generator-sycl-subject PRIVATE -O0)

# generated_program(NAME LEVEL ARGUMENT...) builds what generate.rb writes, with the SYCL half at the
# optimisation LEVEL. The oracle's half is NAME-oracle, which never passes through refsycl-c++.
function(generated_program name level)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  add_custom_command(OUTPUT "${folder}/device.cpp" "${folder}/oracle.cpp"
    COMMAND "${REFSYCL_RUBY}" "${CMAKE_CURRENT_SOURCE_DIR}/generate.rb" "${folder}" ${ARGN}
    DEPENDS ${generator} COMMENT "Generating the kernels of ${name}" VERBATIM)
  add_library(${name}-oracle OBJECT "${folder}/oracle.cpp")
  target_link_libraries(${name}-oracle PRIVATE generator-harness)
  target_compile_options(${name}-oracle PRIVATE -O0 -w -Wno-psabi)
  add_executable(${name} "${folder}/device.cpp")
  target_link_libraries(${name} PRIVATE ${name}-oracle generator-harness generator-sycl-subject)
  target_compile_options(${name} PRIVATE ${level} -w)
  add_sycl_to_target(TARGET ${name})
endfunction()

generated_program(generator-kernels -O2 ${seeds})
add_dependencies(generator-kernels refsycl_level_zero_target)
set(on_target "${PROJECT_SOURCE_DIR}/scripts/on-target.sh" "${PROJECT_BINARY_DIR}")
foreach(target IN LISTS REFSYCL_TARGETS)
  if(target STREQUAL "host" OR REFSYCL_HAS_DEVICE_COMPILER)
    add_test(NAME generator/${target} COMMAND ${on_target} ${target} $<TARGET_FILE:generator-kernels>)
    set_tests_properties(generator/${target} PROPERTIES LABELS ${target} SKIP_RETURN_CODE 77)
  endif()
endforeach()

add_executable(generator-no-races harness/oracle_subject.cpp)
target_link_libraries(generator-no-races PRIVATE generator-kernels-oracle generator-harness)
add_test(NAME generator/no-races COMMAND generator-no-races)

generated_program(generator-mutants -O0 --mutate ${mutated_seeds})
add_test(NAME generator/mutants-are-noticed
  COMMAND sh -c [["$@"; echo "status $?"]] sh ${on_target} host $<TARGET_FILE:generator-mutants>)
list(TRANSFORM mutated_seeds REPLACE ".+" "seed \\0: wrong answer" OUTPUT_VARIABLE reports)
list(JOIN reports ".*" reports)
set_tests_properties(generator/mutants-are-noticed PROPERTIES
  PASS_REGULAR_EXPRESSION "${reports}.*status 1\n")

# A change to the generator changes what a seed means: choose the seeds above anew, then this sum.
add_test(NAME generator/same-on-every-machine
  COMMAND "${CMAKE_COMMAND}" -E md5sum "${CMAKE_CURRENT_BINARY_DIR}/generator-mutants/oracle.cpp")
set_tests_properties(generator/same-on-every-machine PROPERTIES PASS_REGULAR_EXPRESSION "^27bbd7aae338e6e08a2c450950afe7d1 ")
