find_package(fmt REQUIRED GLOBAL)
gatherscope_layer(tensor USES platform PUBLIC fmt::fmt)
