#include "cpu/cpu_executor.h"

#include "cpu/loop_executor.h"

namespace gs {

CpuExecutor::CpuExecutor(int threads) : threads_(threads > 0 ? threads : 1) {}

Execution CpuExecutor::run(const Move& move, Budget& budget) {
  return LoopExecutor().run(move, budget);
}

std::int64_t CpuExecutor::count_true(const Tensor& mask, Budget& budget) {
  return LoopExecutor().count_true(mask, budget);
}

Execution CpuExecutor::compress(const Tensor& dst, const Tensor& src, const Tensor& mask,
                                Budget& budget) {
  return LoopExecutor().compress(dst, src, mask, budget);
}

}  // namespace gs
