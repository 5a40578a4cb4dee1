#include "plan/builders.h"

#include <utility>

namespace gs {
namespace {

std::vector<AxisRule> as_axis_rules(const std::vector<DirectRule>& rules) {
  std::vector<AxisRule> result;
  result.reserve(rules.size());
  for (const DirectRule& rule : rules) {
    std::visit([&](const auto& each) { result.emplace_back(each); }, rule);
  }
  return result;
}

std::vector<DirectRule> loops(int first, int count) {
  std::vector<DirectRule> rules;
  rules.reserve(count);
  for (int axis = first; axis < first + count; ++axis) rules.emplace_back(Loop{axis});
  return rules;
}

Access looked_up_along(int axis, const Tensor& input, const Tensor& index) {
  Access access = straight_access(input, "input");
  access.rules[axis] = Lookup{index, loops(0, index.rank())};
  return access;
}

}  // namespace

std::vector<DirectRule> broadcast_rules(const Shape& shape, const Shape& domain, int end) {
  const int rank = static_cast<int>(shape.size());
  std::vector<DirectRule> rules;
  rules.reserve(rank);
  for (int axis = 0; axis < rank; ++axis) {
    const int loop = end - rank + axis;
    if (loop >= 0 && shape[axis] == domain[loop]) {
      rules.emplace_back(Loop{loop});
    } else {
      rules.emplace_back(Fixed{});
    }
  }
  return rules;
}

Access broadcast_access(const Tensor& tensor, const Shape& domain, std::string role) {
  const auto rules = broadcast_rules(tensor.shape(), domain, static_cast<int>(domain.size()));
  return {tensor, as_axis_rules(rules), std::move(role)};
}

Access straight_access(const Tensor& tensor, std::string role) {
  return {tensor, as_axis_rules(loops(0, tensor.rank())), std::move(role)};
}

Access index_access(const Lookup& lookup, std::string role) {
  return {lookup.index, as_axis_rules(lookup.rules), std::move(role)};
}

Move copy_move(const Tensor& dst, const Tensor& src) {
  return {dst.shape(), straight_access(dst, "result"), broadcast_access(src, dst.shape(), "input")};
}

Move read_along(int axis, const Tensor& input, const Tensor& index, const Tensor& result) {
  return {index.shape(), straight_access(result, "result"), looked_up_along(axis, input, index)};
}

Move write_along(int axis, const Tensor& input, const Tensor& index, const Tensor& src,
                 Combine combine) {
  return {index.shape(), looked_up_along(axis, input, index), straight_access(src, "src"), combine};
}

Move read_slices(int axis, const Tensor& input, const Tensor& index, const Tensor& result) {
  Access src = straight_access(input, "input");
  src.rules[axis] = Lookup{index, loops(axis, index.rank())};
  for (int later = axis + 1; later < input.rank(); ++later) {
    src.rules[later] = Loop{later + index.rank() - 1};
  }
  return {result.shape(), straight_access(result, "result"), std::move(src)};
}

Move write_slices(int axis, const Tensor& input, const Tensor& index, const Tensor& source,
                  Combine combine, Wrap wrap) {
  Shape domain = input.shape();
  domain[axis] = index.count();
  Access dst = straight_access(input, "input");
  dst.rules[axis] = Lookup{index, loops(axis, index.rank()), wrap};
  return {std::move(domain), std::move(dst), straight_access(source, "source"), combine};
}

}  // namespace gs
