gatherscope_tests(ui gs_ui real_window)
