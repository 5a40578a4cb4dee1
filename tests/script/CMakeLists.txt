gatherscope_tests(script gs_script)
