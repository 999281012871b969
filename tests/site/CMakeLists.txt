if(NOT TARGET clausetrace)
  return()
endif()
include(RefSYCLSite)
