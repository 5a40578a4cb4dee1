add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/src
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake)
if(UNIX)
  add_test(NAME setup COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/setup_test.sh)
  set_tests_properties(setup PROPERTIES SKIP_RETURN_CODE 4)
endif()
