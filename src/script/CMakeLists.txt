find_package(nlohmann_json REQUIRED)
gatherscope_layer(script USES ops PRIVATE nlohmann_json::nlohmann_json)
