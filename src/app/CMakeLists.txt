find_package(CLI11 REQUIRED)
gatherscope_layer(app USES script)
foreach(layer scene publish bench workspace ui)
  if(TARGET gs_${layer})
    target_link_libraries(gs_app PUBLIC gs_${layer})
  endif()
endforeach()
target_link_libraries(gs_app PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS GATHERSCOPE_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  # CLI11 is slow to optimise, and runs once.
  set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_executable(gatherscope main.cpp)
target_link_libraries(gatherscope PRIVATE gs_app)
gatherscope_warnings(gatherscope)
set_target_properties(gatherscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A compiler cache does not notice that __has_include has a new answer.
file(GLOB headers CONFIGURE_DEPENDS *_command.h)
list(LENGTH headers count)
target_compile_definitions(gatherscope PRIVATE GATHERSCOPE_COMMANDS=${count})
