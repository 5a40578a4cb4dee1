#include "tensor/shape.h"

#include <algorithm>
#include <limits>

#include <fmt/ranges.h>

#include "tensor/error.h"

namespace gs {
namespace {

std::int64_t saturating_product(std::int64_t a, std::int64_t b) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  if (((a | b) >> 31) == 0) return a * b;
  return b != 0 && a > kLargest / b ? kLargest : a * b;
}

}  // namespace

std::int64_t count_of(const Shape& shape) {
  std::int64_t count = 1;
  for (const std::int64_t size : shape) count = saturating_product(count, size);
  return count;
}

Strides contiguous_strides(const Shape& shape) {
  Strides strides(shape.size());
  std::int64_t stride = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    strides[axis] = stride;
    stride = saturating_product(stride, std::max<std::int64_t>(shape[axis], 1));
  }
  return strides;
}

Cell cell_at(const Shape& shape, std::int64_t position) {
  Cell cell(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0 && position != 0;) {
    cell[axis] = position % shape[axis];
    position /= shape[axis];
  }
  return cell;
}

std::int64_t position_of(const Shape& shape, const Cell& cell) {
  std::int64_t position = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    position = position * shape[axis] + cell[axis];
  }
  return position;
}

bool advance(Cell& cell, const Shape& shape) {
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    if (++cell[axis] < shape[axis]) return true;
    cell[axis] = 0;
  }
  return false;
}

int wrap_dim(std::int64_t dim, int rank) {
  const int axes = std::max(rank, 1);
  if (dim < -axes || dim >= axes) {
    raise(kIndexError, Blame{Blame::Cause::Dim, {{"input"}}},
          "there is no dim {}: for a tensor with {} dimension{}, dim runs from {} to {}", dim, rank,
          rank == 1 ? "" : "s", -axes, axes - 1);
  }
  return static_cast<int>(dim < 0 ? dim + axes : dim);
}

std::optional<Shape> broadcast(const Shape& a, const Shape& b) {
  Shape result = a.size() >= b.size() ? a : b;
  const Shape& shorter = a.size() >= b.size() ? b : a;
  auto size = result.end() - static_cast<std::ptrdiff_t>(shorter.size());
  for (const std::int64_t other : shorter) {
    if (*size == 1) {
      *size = other;
    } else if (other != 1 && other != *size) {
      return std::nullopt;
    }
    ++size;
  }
  return result;
}

std::string to_text(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

}  // namespace gs
