// The one primitive behind every indexing operation:
//
//     for p in domain, in row-major order:
//         dst[dst_cell(p)] = combine(dst[dst_cell(p)], src[src_cell(p)])
//
// A Move is in the logical coordinates of the user's own tensors, so its rules print as the
// teaching formula. Executors bind the strides. `src` and `dst` have one dtype; indices are Int32
// or Int64.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tensor/tensor.h"

namespace gs {

// The coordinate is `start + step * p[axis]`, which is always in range. `step` may be negative.
struct Loop {
  int axis = 0;
  std::int64_t start = 0;
  std::int64_t step = 1;
};

// The coordinate never changes: an integer subscript, or an axis that broadcasts.
struct Fixed {
  std::int64_t position = 0;
};

using DirectRule = std::variant<Loop, Fixed>;

// What an index outside [0, size) means.
enum class Wrap {
  Never,   // A fault.
  Once,    // -1 is the last, down to -size; the rest are faults.
  Modulo,  // Any value, modulo size.
};

// The coordinate is read from an index tensor, at the cell that `rules` name.
struct Lookup {
  Tensor index;
  std::vector<DirectRule> rules;  // One for each axis of `index`.
  Wrap wrap = Wrap::Never;
};

using AxisRule = std::variant<Loop, Fixed, Lookup>;

struct Access {
  Tensor tensor;
  std::vector<AxisRule> rules;  // One for each axis of `tensor`.
  std::string role;             // The operand that this is: "input", "src", "result" and so on.
};

// Integers wrap; Min and Max pass nan on; on Bool, Add and Max are `or`, Mul and Min are `and`.
enum class Combine { Assign, Add, Mul, Min, Max };

struct Move {
  Shape domain;
  Access dst;
  Access src;
  Combine combine = Combine::Assign;
};

// One trip round the loop. Where an index is bad, the cell holds it unwrapped, and does not exist.
struct Transfer {
  Cell position;  // In the domain.
  Cell from;
  Cell to;
  bool in_bounds = true;
};

// The k-th transfer, for k below count_of(move.domain).
Transfer transfer(const Move& move, std::int64_t k);

// The first transfer with a bad index.
std::optional<std::int64_t> first_fault(const Move& move);

// The cell that an access, or the index of a lookup, reaches at a position in the domain.
Cell cell_of(const Access& access, const Cell& position);
Cell cell_of(const Lookup& lookup, const Cell& position);

// The coordinate that an index names along an axis of this size, if any.
inline std::optional<std::int64_t> resolve(std::int64_t index, std::int64_t size, Wrap wrap) {
  if (wrap == Wrap::Modulo && size > 0) index %= size;
  if (wrap != Wrap::Never && index < 0) index += size;
  return index >= 0 && index < size ? std::optional(index) : std::nullopt;
}

// `old` combined with `value`, as a tensor of `dtype` would hold it.
Scalar combined(Combine combine, const Scalar& old, const Scalar& value, DType dtype);

// The same on snapshots of the tensors.
Access snapshot(const Access& access);
Move snapshot(const Move& move);

}  // namespace gs
