// Which cells of its inputs a computed cell depends on, by the rule that its event records.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "trace/event.h"

namespace gs {

// The cells of an input from `first` to `last` along every axis.
struct Dependence {
  std::size_t input = 0;
  Cell first;
  Cell last;
};

// The rule of a Compute event, made ready to be asked about many cells. It refers to the event.
class Dependences {
 public:
  explicit Dependences(const Event& event);

  // The event's rule; Unknown if the shapes of its operands do not bear that out.
  Compute::Rule rule() const { return rule_; }

  // For a cell of any of the results. Under Unknown, that is all of every input.
  std::vector<Dependence> of(const Cell& cell) const;

  // Under Along, Prefix and Picked: the cells of the first input in line with a result's cell.
  Dependence lane(const Cell& cell) const;

  // Under Coordinates: the row-major positions of the cells that are not zero.
  const std::vector<std::int64_t>& nonzero() const { return nonzero_; }

 private:
  bool fits(const Compute& compute) const;
  bool runs_along(int axis) const;

  const Event& event_;
  Compute::Rule rule_ = Compute::Rule::Unknown;
  std::vector<int> axes_;
  std::vector<std::int64_t> nonzero_;
};

}  // namespace gs
