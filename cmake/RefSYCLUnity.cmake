# Most of a small source's build goes into the headers and templates that its neighbours use too. So
# a library's sources are compiled as one file, in roughly half the time. The price is that
# their file-local names must differ, and that an edit recompiles the whole library.
option(REFSYCL_UNITY_BUILD "Compile each library as one file: a shorter first build, and longer edits" ON)

# refsycl_compile_together(TARGET [APART SOURCE...]) is called when TARGET has all its sources.
function(refsycl_compile_together name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" APART)
  if(NOT REFSYCL_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(arg_APART)
    set_source_files_properties(${arg_APART} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()

  # Never built: it gives each source its own line in compile_commands.json, for editors and the linter.
  get_target_property(sources ${name} SOURCES)
  add_library(${name}_apart OBJECT EXCLUDE_FROM_ALL ${sources})
  foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
    set_property(TARGET ${name}_apart PROPERTY ${property} "$<TARGET_PROPERTY:${name},${property}>")
  endforeach()
endfunction()
