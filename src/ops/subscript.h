// x[...], for reading and for writing.
//
// Integers, slices, None and Ellipsis apply first and give a view. Index tensors and masks then
// broadcast together and copy. The Move names cells of x itself, not of that view.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ops/perform.h"

namespace gs::ops {

struct Slice {
  std::optional<std::int64_t> start;
  std::optional<std::int64_t> stop;
  std::optional<std::int64_t> step;
};

struct NewAxis {};
struct Ellipsis {};

// An index tensor or a mask, and the role that it has in the event.
struct IndexTensor {
  Tensor tensor;
  std::string role;
};

using SubscriptItem = std::variant<std::int64_t, bool, Slice, NewAxis, Ellipsis, IndexTensor>;
using Subscript = std::vector<SubscriptItem>;

// Where a slice starts and how many it takes, along an axis of this size.
struct SliceRange {
  std::int64_t start;
  std::int64_t step;
  std::int64_t count;
};
SliceRange resolve_slice(const Slice& slice, std::int64_t size);

Tensor get_item(Context& context, const Tensor& input, const Subscript& subscript);

// input[subscript] = value. `augmented` says that this is the write of `+=` or its kin.
void set_item(Context& context, const Tensor& input, const Subscript& subscript,
              const Tensor& value, bool augmented = false);

Tensor index_put(Context& context, Mode mode, const Tensor& input,
                 const std::vector<IndexTensor>& indices, const Tensor& values, bool accumulate);

}  // namespace gs::ops
