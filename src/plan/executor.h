// Something that runs Moves: the plain loop, the tuned CPU code or the GPU.
#pragma once

#include <cstdint>
#include <string>

#include "plan/move.h"

namespace gs {

struct Execution {
  std::string kernel;    // The inner loop that ran, for the benchmark to show.
  bool faulted = false;  // Some index was bad; first_fault says which.
};

class Executor {
 public:
  virtual ~Executor() = default;

  // Checks every index, and never touches memory through a bad one. Where the source shares memory
  // with the destination, a CPU executor keeps row-major order. After a fault the destination holds
  // some of the transfers. Throws when the budget expires.
  virtual Execution run(const Move& move, Budget& budget) = 0;

  // masked_select without the list of coordinates in between. `mask` is Bool and has the shape of
  // `src`; `dst` is 1-d and contiguous, with one cell for each that count_true found.
  virtual std::int64_t count_true(const Tensor& mask, Budget& budget) = 0;
  virtual Execution compress(const Tensor& dst, const Tensor& src, const Tensor& mask,
                             Budget& budget) = 0;
};

}  // namespace gs
