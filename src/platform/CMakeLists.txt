gatherscope_layer(platform)
