find_package(nlohmann_json REQUIRED)
gatherscope_layer(trace USES plan PRIVATE nlohmann_json::nlohmann_json)
