// Reductions, which make one cell of each lane, and scans, which keep a running result along it.
//
// Floats are summed as doubles, so a long sum may differ from PyTorch's in its last digit.
#pragma once

#include <optional>

#include "ops/lanes.h"

namespace gs::ops {

// Where a reduction runs. No dims means all of them.
struct Over {
  Dims dims;
  bool keepdim = false;
};

enum class Reduce { Sum, Prod, Mean, Max, Min, Any, All, CountNonzero, LogSumExp, NanSum, NanMean };

Tensor reduce(Context& context, Reduce op, const Tensor& input, const Over& over = {},
              std::optional<DType> dtype = {});

Tensor variance(Context& context, const Tensor& input, const Over& over, double correction,
                bool root);
Tensor norm(Context& context, const Tensor& input, double p, const Over& over);

// One cell of each lane, and its position. With no dim, the lane is the flattened input.
enum class Pick { Max, Min, Median, Mode };
Picks pick(Context& context, Pick op, const Tensor& input, std::optional<std::int64_t> dim,
           bool keepdim);
Picks kthvalue(Context& context, const Tensor& input, std::int64_t k, std::int64_t dim,
               bool keepdim);

// cumsum and cumprod; cummax and cummin.
Tensor scan(Context& context, Combine combine, const Tensor& input, std::int64_t dim,
            std::optional<DType> dtype = {});
Picks running_extreme(Context& context, Pick op, const Tensor& input, std::int64_t dim);

Tensor softmax(Context& context, const Tensor& input, std::int64_t dim, bool logarithm);

}  // namespace gs::ops
