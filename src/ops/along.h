// gather, scatter and their kin: one index cell for each value that moves.
#pragma once

#include <optional>
#include <string_view>

#include "ops/perform.h"

namespace gs::ops {

// How values that meet in one cell are put together.
struct Reduction {
  Combine combine = Combine::Assign;
  bool mean = false;
  std::optional<bool> include_self;  // True if it is not given.
};

// The `reduce` argument of scatter, of scatter_reduce and of index_reduce. Raise RuntimeError.
Reduction scatter_reduction(std::string_view name);
Reduction named_reduction(std::string_view name, bool allows_sum);

// Runs a checked write with its reduction, and looks for the mistakes that either invites.
Tensor perform_reduction(Context& context, Mode mode, Moves moves, const Reduction& reduction,
                         std::string_view bad_index);

// out[i][j] = input[index[i][j]][j] for dim 0, and likewise for any dim.
Tensor gather(Context& context, const Tensor& input, std::int64_t dim, const Tensor& index);

// input[index[i][j]][j] = src[i][j] for dim 0; also scatter_add and scatter_reduce.
Tensor scatter(Context& context, Mode mode, const Tensor& input, std::int64_t dim,
               const Tensor& index, const Tensor& src, const Reduction& reduction = {});
Tensor scatter(Context& context, Mode mode, const Tensor& input, std::int64_t dim,
               const Tensor& index, const Scalar& value, const Reduction& reduction = {});

// gather, but input and indices broadcast, and any index wraps.
Tensor take_along_dim(Context& context, const Tensor& input, const Tensor& indices,
                      std::int64_t dim);

// Scatters ones along a new last axis. -1 classes means as many as the largest label needs.
Tensor one_hot(Context& context, const Tensor& input, std::int64_t num_classes);

}  // namespace gs::ops
