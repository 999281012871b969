include("${CMAKE_CURRENT_LIST_DIR}/ClausetraceTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ClausetraceSite.cmake")
