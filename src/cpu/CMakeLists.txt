find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(hwy REQUIRED GLOBAL)

gatherscope_layer(cpu USES plan PRIVATE OpenMP::OpenMP_CXX hwy::hwy)
