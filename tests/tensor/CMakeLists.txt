gatherscope_tests(tensor gs_tensor)
