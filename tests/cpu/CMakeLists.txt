gatherscope_tests(cpu gs_cpu hwy::hwy)
