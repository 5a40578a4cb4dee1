gatherscope_tests(draw gs_draw)
