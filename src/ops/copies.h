// Operations that copy cells to new places, with no index of the user's.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ops/perform.h"
#include "ops/views.h"

namespace gs::ops {

// The role of the n-th tensor of a list: "tensors[0]".
std::string piece_role(std::size_t n);

// The tensor itself if it has the dtype already, and otherwise a converted copy.
Tensor converted(Context& context, const Tensor& input, DType dtype);

Tensor clone(Context& context, const Tensor& input);
Tensor contiguous(Context& context, const Tensor& input);

// input.copy_(src), which converts and broadcasts, and input.fill_(value).
void copy_into(Context& context, const Tensor& input, const Tensor& src);
void fill(Context& context, const Tensor& input, const Scalar& value);

// A view where one exists, and otherwise a copy.
Tensor reshape(Context& context, const Tensor& input, const Shape& shape);
Tensor flatten(Context& context, const Tensor& input, std::int64_t start_dim = 0,
               std::int64_t end_dim = -1);

Tensor cat(Context& context, const std::vector<Tensor>& tensors, std::int64_t dim);
Tensor stack(Context& context, const std::vector<Tensor>& tensors, std::int64_t dim);
Tensor repeat(Context& context, const Tensor& input, const Shape& repeats);
Tensor repeat_interleave(Context& context, const Tensor& input, const Tensor& repeats,
                         std::optional<std::int64_t> dim);
Tensor flip(Context& context, const Tensor& input, const Dims& dims);
Tensor roll(Context& context, const Tensor& input, const Shape& shifts, const Dims& dims);

// `widths` are before and after the last axis, then the one before it, as in F.pad.
Tensor pad(Context& context, const Tensor& input, const Shape& widths, std::string_view mode,
           const Scalar& value);

// A matrix with the vector on a diagonal, or a copy of a matrix's diagonal.
Tensor diag(Context& context, const Tensor& input, std::int64_t offset);

// tril and triu.
Tensor triangle(Context& context, const Tensor& input, std::int64_t offset, bool lower);

}  // namespace gs::ops
