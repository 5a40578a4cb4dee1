#include "ops/sparse.h"

#include <algorithm>

#include "ops/checks.h"
#include "ops/copies.h"
#include "ops/masked.h"
#include "ops/reduce.h"
#include "ops/slices.h"
#include "ops/sorting.h"
#include "ops/subscript.h"

namespace gs::ops {
namespace {

std::vector<IndexTensor> rows_of(Context& context, const Tensor& indices) {
  std::vector<IndexTensor> rows;
  for (const Tensor& row : unbind(context.budget, indices, 0)) rows.push_back({row, "indices"});
  return rows;
}

// The stored entries whose coordinate along `axis` is in `wanted`, renumbered by their place in it.
Sparse entries_at(Context& context, const Sparse& input, int axis,
                  const std::vector<std::int64_t>& wanted) {
  const auto stored = read_cells<std::int64_t>(context.budget, select(input.indices, 0, axis));
  std::vector<std::pair<std::int64_t, std::int64_t>> matches;  // An entry, and its place.
  for (std::int64_t place = 0; place < std::ssize(wanted); ++place) {
    for (std::int64_t entry = 0; entry < std::ssize(stored); ++entry) {
      if (stored[entry] == wanted[place]) matches.emplace_back(entry, place);
    }
    context.budget.charge_cells(std::ssize(stored));
    context.budget.require_elements(std::ssize(matches));
  }
  // PyTorch follows the order of the shorter list, until they are long enough for another method.
  constexpr std::size_t kMostPairsInOrder = 1 << 15;
  if (stored.size() * wanted.size() > kMostPairsInOrder)
    context.note("PyTorch may store these sparse entries in another order");
  if (stored.size() < wanted.size()) std::ranges::sort(matches);
  const Tensor entries = context.allocate({std::ssize(matches)}, DType::Int64);
  auto* cells = entries.data_to_write<std::int64_t>();
  for (const auto& match : matches) *cells++ = match.first;
  Sparse result{index_select(context, input.indices, 1, entries),
                index_select(context, input.values, 0, entries), input.shape};
  for (std::int64_t n = 0; n < std::ssize(matches); ++n)
    result.indices.set({axis, n}, matches[n].second);
  result.shape[axis] = std::ssize(wanted);
  return result;
}

std::int64_t wrapped_position(std::int64_t position, int axis, std::int64_t size) {
  const auto resolved = resolve(position, size, Wrap::Once);
  if (!resolved)
    raise(kIndexError, "index {} is out of range for dim {} of size {}", position, axis, size);
  return *resolved;
}

}  // namespace

Sparse sparse_coo(Context& context, const Tensor& indices, const Tensor& values,
                  const std::optional<Shape>& shape) {
  const Untraced untraced(context);
  if (indices.rank() != 2)
    raise(kRuntimeError, "indices must have shape [dims, count], not {}", to_text(indices.shape()));
  const Tensor stored = at_least_1d(values);
  if (indices.size(1) != stored.size(0)) {
    raise(kRuntimeError, "there are {} coordinates but {} values", indices.size(1), stored.size(0));
  }
  if (indices.size(0) == 0) unsupported("a sparse tensor with no sparse dim");
  const Tensor coordinates = converted(context, indices, DType::Int64);
  Shape needed(indices.size(0), 0);
  if (indices.size(1) > 0) {
    needed =
        read_cells<std::int64_t>(context.budget, reduce(context, Reduce::Max, coordinates, {{1}}));
    for (std::int64_t& size : needed) size = std::min(size, std::int64_t{1} << 62) + 1;
    if (to_int(reduce(context, Reduce::Min, coordinates).at({})) < 0)
      unsupported("a sparse tensor with a negative coordinate");
  }
  needed.insert(needed.end(), stored.shape().begin() + 1, stored.shape().end());
  const Shape& sizes = shape ? *shape : needed;
  if (sizes.size() != needed.size() || std::ranges::min(sizes) < 0 ||
      !std::equal(sizes.begin() + indices.size(0), sizes.end(), needed.begin() + indices.size(0))) {
    raise(kRuntimeError, "the size {} does not fit the indices and the values", to_text(sizes));
  }
  if (!std::ranges::equal(needed, sizes, std::less_equal())) {
    unsupported("a sparse tensor with a coordinate outside its size, which PyTorch does not check");
  }
  if (std::ssize(sizes) > kMaxRank) limit_reached("a tensor may have {} dimensions", kMaxRank);
  return {coordinates, stored, sizes, indices.size(1) < 2};
}

Sparse to_sparse(Context& context, const Tensor& input, std::optional<std::int64_t> sparse_dims) {
  const Untraced untraced(context);
  if (input.rank() == 0) unsupported("a 0-d sparse tensor");
  const std::int64_t dims = sparse_dims.value_or(input.rank());
  if (dims < 1 || dims > input.rank())
    raise(kRuntimeError, "sparse_dim must be from 1 to {}", input.rank());
  const Tensor blocks = flatten(context, unsqueeze(input, -1), dims);
  const Tensor indices = contiguous(
      context, reverse_dims(nonzero(context, reduce(context, Reduce::Any, blocks, {{-1}}))));
  const std::vector<IndexTensor> rows = rows_of(context, indices);
  return {indices,
          contiguous(context, get_item(context, input, Subscript(rows.begin(), rows.end()))),
          input.shape(), true};
}

Tensor to_dense(Context& context, const Sparse& input) {
  const Untraced untraced(context);
  return index_put(context, Mode::InPlace, context.full(input.shape, input.values.dtype(), false),
                   rows_of(context, input.indices), input.values, true);
}

Sparse coalesce(Context& context, const Sparse& input) {
  if (input.coalesced || input.values.size(0) == 0)
    return {input.indices, input.values, input.shape, true};
  const Untraced untraced(context);
  const Distinct distinct = unique(context, input.indices, 1, false);
  Shape shape = input.values.shape();
  shape[0] = distinct.counts.count();
  const Tensor sums =
      index_add(context, Mode::InPlace, context.full(shape, input.values.dtype(), false), 0,
                distinct.inverse, input.values, true);
  return {contiguous(context, distinct.values), sums, input.shape, true};
}

Sparse index_select(Context& context, const Sparse& input, std::int64_t dim, const Tensor& index) {
  if (index.rank() != 1) raise(kIndexError, "a sparse tensor takes a 1-d index");
  require_int64({index, "index"}, kIndexError);
  const int axis = wrap_dim(dim, static_cast<int>(input.shape.size()));
  context.set_axis(axis);
  const Untraced untraced(context);
  if (axis >= input.indices.size(0)) {
    Sparse result = input;
    result.values = index_select(context, input.values, axis - input.indices.size(0) + 1, index);
    result.shape[axis] = index.count();
    result.coalesced = result.values.size(0) < 2;
    return result;
  }
  auto wanted = read_cells<std::int64_t>(context.budget, index);
  for (std::int64_t& position : wanted)
    position = wrapped_position(position, axis, input.shape[axis]);
  Sparse result = entries_at(context, input, axis, wanted);
  result.coalesced = result.values.size(0) < 2;
  return result;
}

Sparse select(Context& context, const Sparse& input, int axis, std::int64_t position) {
  const Untraced untraced(context);
  Sparse result =
      entries_at(context, input, axis, {wrapped_position(position, axis, input.shape[axis])});
  std::vector<Tensor> rows = unbind(context.budget, result.indices, 0);
  rows.erase(rows.begin() + axis);
  result.indices = stack(context, rows, 0);
  result.shape.erase(result.shape.begin() + axis);
  result.coalesced = result.values.size(0) < 2;
  return result;
}

}  // namespace gs::ops
