gatherscope_layer(scene USES trace draw)
