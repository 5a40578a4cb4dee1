gatherscope_layer(cpu USES plan)
