// Operations that only make another view of the same storage. Dims are PyTorch's, so may be
// negative.
#pragma once

#include <cstdint>
#include <vector>

#include "tensor/tensor.h"

namespace gs::ops {

using Dims = std::vector<std::int64_t>;

// The axes that `dims` name, in order. Raises RuntimeError if one is named twice.
std::vector<int> wrap_dims(const Dims& dims, int rank);

// `shape` with its -1, if any, worked out for a tensor of `count` cells.
Shape infer_shape(Shape shape, std::int64_t count);

Tensor view(const Tensor& input, const Shape& shape);
Tensor expand(const Tensor& input, const Shape& shape);
Tensor permute(const Tensor& input, const Dims& dims);
Tensor transpose(const Tensor& input, std::int64_t dim0, std::int64_t dim1);
Tensor reverse_dims(const Tensor& input);
Tensor movedim(const Tensor& input, const Dims& source, const Dims& destination);
Tensor unsqueeze(const Tensor& input, std::int64_t dim);
Tensor squeeze(const Tensor& input);
Tensor squeeze(const Tensor& input, const Dims& dims);
Tensor unflatten(const Tensor& input, std::int64_t dim, const Shape& sizes);
Tensor at_least_1d(const Tensor& input);
Tensor select(const Tensor& input, std::int64_t dim, std::int64_t index);
Tensor narrow(const Tensor& input, std::int64_t dim, std::int64_t start, std::int64_t length);
Tensor diagonal(const Tensor& input, std::int64_t offset, std::int64_t dim1, std::int64_t dim2);
Tensor unfold(const Tensor& input, std::int64_t dim, std::int64_t size, std::int64_t step);
Tensor as_strided(const Tensor& input, const Shape& shape, const Strides& strides,
                  std::int64_t offset);

// The size along a dim of a tensor that must have one. Raises IndexError.
std::int64_t size_along(const Tensor& input, std::int64_t dim);

// These make many views, so they charge the budget.
std::vector<Tensor> unbind(Budget& budget, const Tensor& input, std::int64_t dim);
std::vector<Tensor> split(Budget& budget, const Tensor& input, std::int64_t size, std::int64_t dim);
std::vector<Tensor> split(const Tensor& input, const Shape& sizes, std::int64_t dim);
std::vector<Tensor> chunk(Budget& budget, const Tensor& input, std::int64_t chunks,
                          std::int64_t dim);
std::vector<Tensor> tensor_split(Budget& budget, const Tensor& input, std::int64_t sections,
                                 std::int64_t dim);
std::vector<Tensor> meshgrid(const std::vector<Tensor>& tensors, bool xy);

}  // namespace gs::ops
