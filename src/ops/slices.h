// index_select, index_add and their kin: one index cell for each whole slice that moves.
#pragma once

#include "ops/along.h"

namespace gs::ops {

// out[i][j] = input[index[i]][j] for dim 0.
Tensor index_select(Context& context, const Tensor& input, std::int64_t dim, const Tensor& index);

// out[i][j][k] = weight[input[i][j]][k]
Tensor embedding(Context& context, const Tensor& input, const Tensor& weight);

// input[index[i]][j] += alpha * source[i][j] for dim 0.
Tensor index_add(Context& context, Mode mode, const Tensor& input, std::int64_t dim,
                 const Tensor& index, const Tensor& source, const Scalar& alpha);

Tensor index_reduce(Context& context, Mode mode, const Tensor& input, std::int64_t dim,
                    const Tensor& index, const Tensor& source, const Reduction& reduction);

Tensor index_copy(Context& context, Mode mode, const Tensor& input, std::int64_t dim,
                  const Tensor& index, const Tensor& source);

Tensor index_fill(Context& context, Mode mode, const Tensor& input, std::int64_t dim,
                  const Tensor& index, const Scalar& value);

}  // namespace gs::ops
