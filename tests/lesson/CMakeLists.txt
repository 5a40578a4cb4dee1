gatherscope_tests(lesson gs_lesson)
