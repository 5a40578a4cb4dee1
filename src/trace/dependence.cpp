#include "trace/dependence.h"

#include <algorithm>

namespace gs {
namespace {

using Rule = Compute::Rule;

Dependence whole(std::size_t input, const Shape& shape) {
  Dependence all{input, Cell(shape.size(), 0), shape};
  for (std::int64_t& last : all.last) --last;
  return all;
}

}  // namespace

Dependences::Dependences(const Event& event) : event_(event) {
  const auto* compute = std::get_if<Compute>(&event.detail);
  if (compute == nullptr || event.inputs.empty() || event.results.empty()) return;
  const Tensor& input = event.inputs[0].tensor;
  axes_ = compute->axes;
  std::erase_if(axes_, [&](int axis) { return axis >= input.rank(); });
  if (compute->axes.empty()) {
    for (int axis = 0; axis < input.rank(); ++axis) axes_.push_back(axis);
  }
  if (compute->rule == Rule::Coordinates) {
    Cell cell(input.rank(), 0);
    for (std::int64_t at = 0; at < input.count(); ++at, advance(cell, input.shape())) {
      if (to_double(input.at(cell)) != 0) nonzero_.push_back(at);
    }
  }
  if (fits(*compute)) rule_ = compute->rule;
}

bool Dependences::runs_along(int axis) const {
  return std::ranges::find(axes_, axis) != axes_.end();
}

bool Dependences::fits(const Compute& compute) const {
  const Shape& shape = event_.results[0].tensor.shape();
  const Tensor& input = event_.inputs[0].tensor;
  if (!std::ranges::all_of(event_.results,
                           [&](const Operand& each) { return each.tensor.shape() == shape; })) {
    return false;
  }
  if (compute.rule == Rule::SameCell) {
    return std::ranges::all_of(event_.inputs, [&](const Operand& each) {
      return broadcast(each.tensor.shape(), shape) == shape;
    });
  }
  if (compute.rule == Rule::Coordinates) return !shape.empty() && shape[0] == std::ssize(nonzero_);
  const bool keeps = std::ssize(shape) == input.rank();
  if (input.count() == 0 || (!keeps && std::ssize(shape) + std::ssize(axes_) != input.rank()))
    return false;
  for (int axis = 0, at = 0; axis < input.rank(); ++axis) {
    if (!runs_along(axis) && shape[at] != input.size(axis)) return false;
    if (keeps || !runs_along(axis)) ++at;
  }
  if (compute.rule == Rule::Picked) return is_integer(event_.results.back().tensor.dtype());
  return compute.rule != Rule::Prefix || shape == input.shape();
}

Dependence Dependences::lane(const Cell& cell) const {
  const Tensor& input = event_.inputs[0].tensor;
  const bool keeps = std::ssize(cell) == input.rank();
  Dependence lane = whole(0, input.shape());
  for (int axis = 0, at = 0; axis < input.rank(); ++axis) {
    if (!runs_along(axis)) lane.first[axis] = lane.last[axis] = cell[at];
    if (keeps || !runs_along(axis)) ++at;
  }
  return lane;
}

std::vector<Dependence> Dependences::of(const Cell& cell) const {
  std::vector<Dependence> all;
  if (rule_ == Rule::Unknown || rule_ == Rule::SameCell) {
    for (std::size_t n = 0; n < event_.inputs.size(); ++n) {
      const Shape& shape = event_.inputs[n].tensor.shape();
      if (count_of(shape) == 0) continue;
      Dependence& each = all.emplace_back(whole(n, shape));
      for (std::size_t axis = 0; axis < shape.size() && rule_ == Rule::SameCell; ++axis) {
        if (shape[axis] > 1)
          each.first[axis] = each.last[axis] = cell[cell.size() - shape.size() + axis];
      }
    }
    return all;
  }
  const Shape& shape = event_.inputs[0].tensor.shape();
  if (rule_ == Rule::Coordinates) {
    const Cell found = cell_at(shape, nonzero_[cell[0]]);
    return {{0, found, found}};
  }
  Dependence& along = all.emplace_back(lane(cell));
  if (rule_ == Rule::Prefix) {
    for (const int axis : axes_) along.last[axis] = cell[axis];
  } else if (rule_ == Rule::Picked) {
    const std::int64_t picked = to_int(event_.results.back().tensor.at(cell));
    if (axes_.size() == 1) {
      along.first[axes_[0]] = picked;
    } else {
      along.first = cell_at(shape, picked);
    }
    along.last = along.first;
  }
  return all;
}

}  // namespace gs
