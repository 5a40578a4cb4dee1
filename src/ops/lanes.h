// A lane is the cells that differ only along some axes. Reductions, scans and sorts work lane by
// lane.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "ops/context.h"
#include "ops/views.h"
#include "tensor/cells.h"

namespace gs::ops {

// The axes that `dims` name, in order; all of them if there are none. A 0-d tensor has none.
std::vector<int> axes_named(const Tensor& input, const Dims& dims);

// The shape that is left when each lane becomes one cell.
Shape reduced_shape(const Tensor& input, const std::vector<int>& axes, bool keepdim);

// A view with the axes moved to the end, so that row-major order runs lane after lane.
Tensor lanes_last(const Tensor& input, const std::vector<int>& axes);

std::int64_t lane_length(const Tensor& input, const std::vector<int>& axes);

// Calls `visit` with each lane's cells, which it may change, in row-major order of the other axes.
template <class T, class Visitor>
void for_each_lane(Context& context, const Tensor& input, const std::vector<int>& axes,
                   Visitor visit) {
  const std::int64_t lanes = count_of(reduced_shape(input, axes, false));
  context.budget.require_elements(input.count());
  std::vector<T> lane = wide_buffer<T>(context.budget, lane_length(input, axes));
  CellReader reader(lanes_last(input, axes));
  for (std::int64_t n = 0; n < lanes; ++n) {
    reader.read(lane);
    visit(std::span<T>(lane));
    context.budget.charge_cells(std::ssize(lane) + 1);
  }
}

// A new tensor like the input, but with lanes of another length, which are written in turn.
class LaneResult {
 public:
  LaneResult(Context& context, const Tensor& input, const std::vector<int>& axes,
             std::int64_t length, DType dtype);

  void write(std::span<const double> lane) { writer_.write(lane); }
  void write(std::span<const std::int64_t> lane) { writer_.write(lane); }
  const Tensor& tensor() const { return tensor_; }

 private:
  Tensor tensor_;
  CellWriter writer_;
};

// The values and the indices that max, sort and their kin return.
struct Picks {
  Tensor values;
  Tensor indices;
};

// The order of sort and of max, in which nan is the largest.
template <class T>
bool sorts_before(T a, T b) {
  return a < b || (a == a && b != b);  // NOLINT(misc-redundant-expression): true only for nan.
}

}  // namespace gs::ops
