gatherscope_tests(scene gs_scene gs_script)
