find_package(Threads REQUIRED)

gatherscope_layer(workspace USES advice script scene PRIVATE Threads::Threads)
