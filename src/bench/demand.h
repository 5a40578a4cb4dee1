// Works out what a Move asks of memory, from its shapes and a sample of its indices.
#pragma once

#include "bench/report.h"
#include "plan/move.h"

namespace gs::bench {

// The Move must have no bad index.
void add_demand(Demand& demand, const Move& move);
void add_compress_demand(Demand& demand, const Tensor& dst, const Tensor& src, const Tensor& mask);

}  // namespace gs::bench
