gatherscope_tests(publish gs_publish)
