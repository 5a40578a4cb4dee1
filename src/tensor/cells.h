// Reads and writes a tensor's cells in row-major order, widened to double or to int64.
//
// Arithmetic is written once for each of the two, not once for each dtype. Adding, multiplying or
// dividing two floats as doubles and rounding the result gives exactly the float result.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tensor/tensor.h"

namespace gs {

// Steps through the offsets of a tensor's cells, a stretch of its innermost axis at a time.
class CellWalk {
 public:
  struct Stretch {
    std::int64_t offset;  // From the tensor's first cell.
    std::int64_t stride;
    std::int64_t count;
  };

  // Walks `tensor` as if it were broadcast to `shape`.
  CellWalk(const Tensor& tensor, const Shape& shape);

  Stretch next(std::int64_t most);

 private:
  struct Axis {
    std::int64_t size;
    std::int64_t stride;
    std::int64_t at;
  };

  std::array<Axis, kMaxRank> axes_;  // Innermost first, merged where they can be.
  int rank_ = 1;
  std::int64_t offset_ = 0;
};

class CellReader {
 public:
  explicit CellReader(const Tensor& tensor) : CellReader(tensor, tensor.shape()) {}
  CellReader(const Tensor& tensor, const Shape& broadcast_to);

  // Fills `values` with the next cells. Floats are truncated to integers.
  void read(std::span<double> values);
  void read(std::span<std::int64_t> values);

 private:
  const std::byte* first_;
  DType dtype_;
  CellWalk walk_;
};

class CellWriter {
 public:
  explicit CellWriter(const Tensor& tensor);

  // Stores the next cells, converted to the tensor's dtype.
  void write(std::span<const double> values);
  void write(std::span<const std::int64_t> values);

 private:
  std::byte* first_;
  DType dtype_;
  CellWalk walk_;
};

// How many cells to take at a time so that they stay on the stack and in the cache.
inline constexpr std::int64_t kBlockCells = 256;

// Calls `visitor(T{})` with the wide type of a dtype.
template <class Visitor>
decltype(auto) dispatch_wide(DType dtype, Visitor&& visitor) {
  return is_floating(dtype) ? visitor(double{}) : visitor(std::int64_t{});
}

// Room for `count` wide values, if the budget allows that many.
template <class T>
std::vector<T> wide_buffer(Budget& budget, std::int64_t count);

// All of a tensor's cells, and a new contiguous tensor of the cells given.
template <class T>
std::vector<T> read_cells(Budget& budget, const Tensor& tensor);
template <class T>
Tensor from_cells(Budget& budget, Shape shape, DType dtype, const std::vector<T>& cells);

// dst = src, broadcast and converted.
void convert_cells(Budget& budget, const Tensor& dst, const Tensor& src);

}  // namespace gs
