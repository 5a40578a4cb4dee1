// take and put: an index cell is a position in the input's row-major order.
#pragma once

#include <string>

#include "ops/perform.h"

namespace gs::ops {

// Reaches the cells of `tensor` at the row-major positions in `index`, over the domain of `index`.
// A position that is out of range gives a first coordinate that is out of range.
Access flat_access(Context& context, const Tensor& tensor, const Tensor& index, Wrap wrap,
                   std::string role);

// The same for the positions 0, 1, 2 and so on over `domain`.
Access in_order_access(Context& context, const Tensor& tensor, const Shape& domain,
                       std::string role);

Tensor take(Context& context, const Tensor& input, const Tensor& index);

// take_along_dim with no dim.
Tensor take_flattened(Context& context, const Tensor& input, const Tensor& indices);

Tensor put(Context& context, Mode mode, const Tensor& input, const Tensor& index,
           const Tensor& source, bool accumulate);

}  // namespace gs::ops
