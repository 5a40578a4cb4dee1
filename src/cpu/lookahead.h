// What the loops with one index share: they run a row in chunks, and before each chunk ask for the
// memory that a later one will need.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "cpu/cache.h"
#include "cpu/kernel.h"

namespace gs::cpu {

inline constexpr std::int64_t kChunk = 16;

// How many bytes ahead to ask for a tensor that is read straight through: further along the row, or
// some rows down if rows are short and apart.
inline std::int64_t bytes_ahead(const Walk& walk, const Piece& piece) {
  constexpr std::int64_t kCellsAhead = 512;
  const bool apart = piece.columns < kCellsAhead && walk.steps[1] != piece.columns * walk.steps[0];
  if (!apart) return kCellsAhead * walk.steps[0] * walk.width;
  return std::max<std::int64_t>(kCellsAhead / piece.columns, 2) * walk.steps[1] * walk.width;
}

template <class T>
void prefetch_chunk(const T* chunk, std::int64_t ahead) {
  constexpr std::int64_t kBytes = kChunk * sizeof(T);
  for (std::int64_t at = 0; at < kBytes; at += kLine) prefetch(chunk, ahead + at);
}

// Asks for the stretch that a later row will look in, a share of it with each chunk of this row.
class NextRow {
 public:
  NextRow(const Nest& nest, const Kernel& kernel) {
    if (!kernel.next_row) return;
    constexpr std::int64_t kLeastAhead = 2048;
    const bool on_dst = nest.index_slots[0].on_dst;
    const std::int64_t width = nest.dst.width;
    const std::int64_t bytes = nest.lookup_reach(on_dst).count() * width;
    const std::int64_t chunks = (nest.sizes[0] + kChunk - 1) / kChunk;
    share_ = (bytes + chunks - 1) / chunks;
    ahead_ = (kLeastAhead + bytes - 1) / bytes * (on_dst ? nest.dst : nest.src).steps[1] * width;
  }

  // `column` is that of the chunk in the whole row.
  void ask(const void* stretch, std::int64_t column) const {
    const std::int64_t first = ahead_ + column / kChunk * share_;
    for (std::int64_t at = 0; at < share_; at += kLine) prefetch(stretch, first + at);
  }

 private:
  std::int64_t share_ = 0;
  std::int64_t ahead_ = 0;
};

// Steps along a row, in elements. In the commonest layout the compiler knows them all.
template <bool kDense>
struct RowSteps {
  std::int64_t index;
  std::int64_t direct;  // Of the side without the lookup.
  std::int64_t table;   // Of the side with it.
  std::int64_t scale;

  explicit RowSteps(const Nest& nest) {
    const IndexWalk& walk = nest.index_slots[0];
    index = kDense ? 1 : walk.steps[0];
    direct = kDense ? 1 : (walk.on_dst ? nest.src : nest.dst).steps[0];
    table = kDense ? 0 : (walk.on_dst ? nest.dst : nest.src).steps[0];
    scale = kDense ? 1 : walk.scale;
  }
};

inline bool is_dense(const Nest& nest) {
  const RowSteps<false> steps(nest);
  return steps.index == 1 && steps.direct == 1 && steps.table == 0 && steps.scale == 1;
}

}  // namespace gs::cpu
