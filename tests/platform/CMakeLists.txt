gatherscope_tests(platform readers)
