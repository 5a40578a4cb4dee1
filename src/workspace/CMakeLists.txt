find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

gatherscope_layer(workspace USES advice script scene publish bench PRIVATE Threads::Threads
  nlohmann_json::nlohmann_json)
