// Sparse COO tensors: a list of coordinates, and the value at each. Repeated coordinates add up.
#pragma once

#include <optional>

#include "ops/context.h"

namespace gs::ops {

struct Sparse {
  Tensor indices;  // [sparse dims, n]
  Tensor values;   // [n, dense dims...]
  Shape shape;
  bool coalesced = false;  // The coordinates are known to be in order, each once.
};

Sparse sparse_coo(Context& context, const Tensor& indices, const Tensor& values,
                  const std::optional<Shape>& shape);
Sparse to_sparse(Context& context, const Tensor& input, std::optional<std::int64_t> sparse_dims);
Tensor to_dense(Context& context, const Sparse& input);
Sparse coalesce(Context& context, const Sparse& input);
Sparse index_select(Context& context, const Sparse& input, std::int64_t dim, const Tensor& index);

// input[position] along a sparse dim, of which there must be another.
Sparse select(Context& context, const Sparse& input, int axis, std::int64_t position);

}  // namespace gs::ops
