#include "plan/move.h"

#include <algorithm>
#include <cmath>

#include "platform/overloaded.h"

namespace gs {
namespace {

std::int64_t coordinate(const Loop& loop, const Cell& position) {
  return loop.start + loop.step * position[loop.axis];
}

std::int64_t coordinate(const Fixed& fixed, const Cell& /*position*/) { return fixed.position; }

bool exists(const Cell& cell, const Shape& shape) {
  return std::ranges::equal(cell, shape, [](auto at, auto size) { return at >= 0 && at < size; });
}

// Visits each index cell once, at the first position of the domain that reads it.
std::optional<std::int64_t> first_fault(const Shape& domain, const Lookup& lookup,
                                        std::int64_t size) {
  Shape read(domain.size(), 1);
  Strides strides(domain.size(), 0);
  for (int axis = 0; axis < lookup.index.rank(); ++axis) {
    const auto* loop = std::get_if<Loop>(&lookup.rules[axis]);
    if (loop == nullptr || lookup.index.stride(axis) == 0) continue;
    read[loop->axis] = domain[loop->axis];
    strides[loop->axis] += loop->step * lookup.index.stride(axis);
  }
  Cell position(domain.size(), 0);
  const std::int64_t first = lookup.index.offset_of(cell_of(lookup, position));
  do {
    std::int64_t offset = first;
    for (std::size_t axis = 0; axis < read.size(); ++axis) offset += position[axis] * strides[axis];
    if (!resolve(to_int(lookup.index.stored_at(offset)), size, lookup.wrap)) {
      return position_of(domain, position);
    }
  } while (advance(position, read));
  return std::nullopt;
}

}  // namespace

Cell cell_of(const Lookup& lookup, const Cell& position) {
  Cell cell;
  cell.reserve(lookup.rules.size());
  for (const DirectRule& rule : lookup.rules) {
    cell.push_back(std::visit([&](const auto& each) { return coordinate(each, position); }, rule));
  }
  return cell;
}

Cell cell_of(const Access& access, const Cell& position) {
  Cell cell(access.rules.size());
  for (std::size_t axis = 0; axis < cell.size(); ++axis) {
    const auto look_up = [&](const Lookup& lookup) {
      const std::int64_t index = to_int(lookup.index.at(cell_of(lookup, position)));
      return resolve(index, access.tensor.shape()[axis], lookup.wrap).value_or(index);
    };
    const auto direct = [&](const auto& rule) { return coordinate(rule, position); };
    cell[axis] = std::visit(Overloaded{look_up, direct}, access.rules[axis]);
  }
  return cell;
}

Transfer transfer(const Move& move, std::int64_t k) {
  Transfer result{.position = cell_at(move.domain, k)};
  result.from = cell_of(move.src, result.position);
  result.to = cell_of(move.dst, result.position);
  result.in_bounds =
      exists(result.from, move.src.tensor.shape()) && exists(result.to, move.dst.tensor.shape());
  return result;
}

std::optional<std::int64_t> first_fault(const Move& move) {
  std::optional<std::int64_t> first;
  if (count_of(move.domain) == 0) return first;
  for (const Access* access : {&move.src, &move.dst}) {
    for (int axis = 0; axis < access->tensor.rank(); ++axis) {
      const auto* lookup = std::get_if<Lookup>(&access->rules[axis]);
      if (lookup == nullptr) continue;
      const auto fault = first_fault(move.domain, *lookup, access->tensor.size(axis));
      if (fault && (!first || *fault < *first)) first = fault;
    }
  }
  return first;
}

Scalar combined(Combine combine, const Scalar& old, const Scalar& value, DType dtype) {
  if (combine == Combine::Assign) return convert(value, dtype);
  if (is_floating(dtype)) {
    const double a = to_double(old);
    const double b = to_double(value);
    if (combine == Combine::Add) return convert(a + b, dtype);
    if (combine == Combine::Mul) return convert(a * b, dtype);
    const bool replaces = std::isnan(b) || (combine == Combine::Min ? b < a : b > a);
    return replaces ? b : a;
  }
  const std::int64_t a = to_int(old);
  const std::int64_t b = to_int(value);
  if (combine == Combine::Min) return convert(std::min(a, b), dtype);
  if (combine == Combine::Max) return convert(std::max(a, b), dtype);
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  return convert(static_cast<std::int64_t>(combine == Combine::Add ? x + y : x * y), dtype);
}

Access snapshot(const Access& access) {
  Access frozen{access.tensor.snapshot(), access.rules, access.role};
  for (AxisRule& rule : frozen.rules) {
    if (auto* lookup = std::get_if<Lookup>(&rule)) lookup->index = lookup->index.snapshot();
  }
  return frozen;
}

Move snapshot(const Move& move) {
  return {move.domain, snapshot(move.dst), snapshot(move.src), move.combine};
}

}  // namespace gs
