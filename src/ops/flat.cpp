#include "ops/flat.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "ops/along.h"
#include "ops/checks.h"
#include "ops/views.h"
#include "plan/builders.h"
#include "tensor/cells.h"

namespace gs::ops {
namespace {

Moves flat_moves(Move move, const Tensor& index, std::string role) {
  return {Moves::Family::Flat, {std::move(move)}, {straight_access(index, std::move(role))}};
}

}  // namespace

Access flat_access(Context& context, const Tensor& tensor, const Tensor& index, Wrap wrap,
                   std::string role) {
  const auto rules = broadcast_rules(index.shape(), index.shape(), index.rank());
  Access access = straight_access(at_least_1d(tensor), std::move(role));
  if (tensor.rank() <= 1) {
    access.rules[0] = Lookup{index, rules, wrap};
    return access;
  }
  std::vector<std::int64_t> rest = read_cells<std::int64_t>(context.budget, index);
  std::vector<std::int64_t> coordinates = rest;
  for (int axis = tensor.rank() - 1; axis > 0; --axis) {
    const std::int64_t size = std::max<std::int64_t>(tensor.size(axis), 1);
    for (std::size_t k = 0; k < rest.size(); ++k) {
      const bool borrows = rest[k] % size < 0;
      coordinates[k] = rest[k] % size + (borrows ? size : 0);
      rest[k] = rest[k] / size - (borrows ? 1 : 0);
    }
    access.rules[axis] =
        Lookup{from_cells(context.budget, index.shape(), DType::Int64, coordinates), rules, wrap};
  }
  access.rules[0] =
      Lookup{from_cells(context.budget, index.shape(), DType::Int64, rest), rules, wrap};
  return access;
}

Access in_order_access(Context& context, const Tensor& tensor, const Shape& domain,
                       std::string role) {
  if (tensor.shape() == domain || tensor.rank() == 0 ||
      (tensor.rank() == 1 && domain.size() == 1)) {
    return straight_access(tensor, std::move(role));
  }
  auto positions = wide_buffer<std::int64_t>(context.budget, count_of(domain));
  std::iota(positions.begin(), positions.end(), 0);
  return flat_access(context, tensor, from_cells(context.budget, domain, DType::Int64, positions),
                     Wrap::Never, std::move(role));
}

Tensor take(Context& context, const Tensor& input, const Tensor& index) {
  require_int64({index, "index"});
  Tensor result = context.allocate_result(index.shape(), input.dtype());
  Move move{index.shape(), straight_access(result, "result"),
            flat_access(context, input, index, Wrap::Once, "input")};
  perform_read(context, flat_moves(std::move(move), index, "index"));
  return result;
}

Tensor take_flattened(Context& context, const Tensor& input, const Tensor& indices) {
  // PyTorch flattens both with view, which some layouts refuse.
  view(input, {input.count()});
  view(indices, {indices.count()});
  if (indices.count() > 0) require_index_dtype(indices, "indices");
  Tensor result = context.allocate({indices.count()}, input.dtype());
  if (indices.count() == 0) return result;
  Move move{indices.shape(), in_order_access(context, result, indices.shape(), "result"),
            flat_access(context, input, indices, Wrap::Never, "input")};
  perform_read(context, flat_moves(std::move(move), indices, "indices"), kRuntimeError);
  return result;
}

Tensor put(Context& context, Mode mode, const Tensor& input, const Tensor& index,
           const Tensor& source, bool accumulate) {
  require_int64({index, "index"});
  require_same_dtype({input, "input"}, {source, "source"});
  if (index.count() != source.count()) {
    raise(kIndexError, blame(Cause::Size, {index, "index"}, {source, "source"}),
          "index has {} cells and source has {}, but they must have as many", index.count(),
          source.count());
  }
  if (mode == Mode::InPlace) {
    require_distinct_cells(input);
    require_no_overlap(input, {index, "index"});
    require_no_overlap(input, {source, "source"});
  }
  Move move{index.shape(), flat_access(context, input, index, Wrap::Once, "input"),
            in_order_access(context, source, index.shape(), "source")};
  const Tensor result =
      perform_reduction(context, mode, flat_moves(std::move(move), index, "index"),
                        {accumulate ? Combine::Add : Combine::Assign}, kIndexError);
  return input.rank() == 0 ? squeeze(result) : result;
}

}  // namespace gs::ops
