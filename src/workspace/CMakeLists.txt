find_package(nlohmann_json REQUIRED)

gatherscope_layer(workspace USES advice script scene publish bench PRIVATE nlohmann_json::nlohmann_json)
