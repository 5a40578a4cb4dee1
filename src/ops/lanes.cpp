#include "ops/lanes.h"

#include <numeric>

namespace gs::ops {
namespace {

Shape with_length(Shape shape, const std::vector<int>& axes, std::int64_t length) {
  if (axes.size() == 1) shape[axes.front()] = length;
  return shape;
}

}  // namespace

std::vector<int> axes_named(const Tensor& input, const Dims& dims) {
  std::vector<int> axes = wrap_dims(dims, input.rank());
  if (axes.empty() || input.rank() == 0) {
    axes.resize(input.rank());
    std::iota(axes.begin(), axes.end(), 0);
  }
  std::ranges::sort(axes);
  return axes;
}

Shape reduced_shape(const Tensor& input, const std::vector<int>& axes, bool keepdim) {
  Shape shape;
  for (int axis = 0; axis < input.rank(); ++axis) {
    if (std::ranges::count(axes, axis) == 0) {
      shape.push_back(input.size(axis));
    } else if (keepdim) {
      shape.push_back(1);
    }
  }
  return shape;
}

Tensor lanes_last(const Tensor& input, const std::vector<int>& axes) {
  Dims order(input.rank());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order,
                                [&](auto dim) { return std::ranges::count(axes, dim) == 0; });
  return permute(input, order);
}

std::int64_t lane_length(const Tensor& input, const std::vector<int>& axes) {
  std::int64_t length = 1;
  for (const int axis : axes) length *= input.size(axis);
  return length;
}

LaneResult::LaneResult(Context& context, const Tensor& input, const std::vector<int>& axes,
                       std::int64_t length, DType dtype)
    : tensor_(context.allocate(with_length(input.shape(), axes, length), dtype)),
      writer_(lanes_last(tensor_, axes)) {}

}  // namespace gs::ops
