gatherscope_tests(advice gs_advice)
