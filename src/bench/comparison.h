// Whether an executor left what the plain loop did. Each function says what differs, if anything.
#pragma once

#include <optional>
#include <string>

#include "plan/move.h"

namespace gs::bench {

// Two whole storages of one size. Any nan equals any other.
std::optional<std::string> exact_difference(const Tensor& expected, const Tensor& found);

// For an executor that makes the transfers of `before` in any order. Of several values assigned to
// a cell any will do, and a sum or product of floats may be off by what reordering can explain.
// `expected` and `found` have the layout of the destination, which has not been written yet.
std::optional<std::string> unordered_difference(const Move& before, const Tensor& expected,
                                                const Tensor& found, Budget& budget);

}  // namespace gs::bench
