gatherscope_layer(plan USES tensor)
