find_package(Threads REQUIRED)

gatherscope_layer(platform PUBLIC Threads::Threads)
