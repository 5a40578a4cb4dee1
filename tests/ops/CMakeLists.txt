gatherscope_tests(ops gs_ops)
