#include "cpu/loop_executor.h"

namespace gs {

Execution LoopExecutor::run(const Move& move, Budget& budget) {
  const Tensor& dst = move.dst.tensor;
  for (std::int64_t k = 0, count = count_of(move.domain); k < count; ++k) {
    budget.charge_cells(1);
    const Transfer next = transfer(move, k);
    if (!next.in_bounds) return {"plain loop", true};
    const Scalar value = move.src.tensor.at(next.from);
    const bool assigns = move.combine == Combine::Assign;
    dst.set(next.to, assigns ? value : combined(move.combine, dst.at(next.to), value, dst.dtype()));
  }
  return {"plain loop"};
}

std::int64_t LoopExecutor::count_true(const Tensor& mask, Budget& budget) {
  std::int64_t found = 0;
  for (std::int64_t k = 0; k < mask.count(); ++k) {
    budget.charge_cells(1);
    found += to_int(mask.at(cell_at(mask.shape(), k)));
  }
  return found;
}

Execution LoopExecutor::compress(const Tensor& dst, const Tensor& src, const Tensor& mask,
                                 Budget& budget) {
  for (std::int64_t k = 0, next = 0; k < mask.count(); ++k) {
    budget.charge_cells(1);
    const Cell cell = cell_at(mask.shape(), k);
    if (to_int(mask.at(cell)) != 0) dst.set({next++}, src.at(cell));
  }
  return {"plain loop"};
}

}  // namespace gs
