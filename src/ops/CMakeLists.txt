gatherscope_layer(ops USES cpu trace)
