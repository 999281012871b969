# The interface is the headers of this folder. Each back end is a folder below it.
refsycl_layer(refsycl_backend "${CMAKE_CURRENT_SOURCE_DIR}" refsycl_base)

file(GLOB backends CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(backend IN LISTS backends)
  cmake_path(GET backend PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
