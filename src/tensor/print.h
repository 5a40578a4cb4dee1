// Tensors as text, in the layout of PyTorch's print.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tensor/tensor.h"

namespace gs {

// As torch.set_printoptions has them.
struct PrintOptions {
  int precision = 4;
  std::int64_t threshold = 1000;
  std::int64_t edge_items = 3;
  std::int64_t line_width = 80;
  std::optional<bool> sci_mode;
};

// "tensor([1., 2.])". `suffixes`, such as "requires_grad=True", follow the dtype.
std::string to_text(Budget& budget, const Tensor& tensor, const PrintOptions& options = {},
                    const std::vector<std::string>& suffixes = {});

// The same for a sparse tensor of this shape.
std::string sparse_to_text(Budget& budget, const Tensor& indices, const Tensor& values,
                           const Shape& shape, const PrintOptions& options = {});

// The positions that are printed along an axis of this size, with kGap where some are left out.
inline constexpr std::int64_t kGap = -1;
std::vector<std::int64_t> shown_positions(std::int64_t size, std::optional<std::int64_t> edge);

// The values of the cells that are printed, in order.
std::vector<Scalar> shown_values(Budget& budget, const Tensor& tensor,
                                 std::optional<std::int64_t> edge);

}  // namespace gs
