// Operations under a mask, which acts as the list of the coordinates where it is true.
#pragma once

#include "ops/perform.h"

namespace gs::ops {

// The coordinates of the cells that are not zero, in row-major order: [count, rank].
Tensor nonzero(Context& context, const Tensor& input);

Tensor masked_select(Context& context, const Tensor& input, const Tensor& mask);

Tensor masked_fill(Context& context, Mode mode, const Tensor& input, const Tensor& mask,
                   const Scalar& value);

// Takes the first cells of `source` in order, not the ones under the mask.
Tensor masked_scatter(Context& context, Mode mode, const Tensor& input, const Tensor& mask,
                      const Tensor& source);

}  // namespace gs::ops
