find_package(Threads REQUIRED)

gatherscope_layer(workspace USES script scene PRIVATE Threads::Threads)
