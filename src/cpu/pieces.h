// A nest is run in pieces: blocks of rows and columns, small enough to check the budget between.
#pragma once

#include <algorithm>
#include <cstdint>

#include "plan/nest.h"

namespace gs::cpu {

// Part of a nest's domain. The end is exclusive.
struct Box {
  PerAxis begin;
  PerAxis end;
};

inline Box whole(const Nest& nest) {
  Box box;
  std::fill_n(box.begin.begin(), nest.rank, 0);
  std::copy_n(nest.sizes.begin(), nest.rank, box.end.begin());
  return box;
}

struct Piece {
  PerAxis at;  // Its first position.
  std::int64_t columns;
  std::int64_t rows;
};

// Visits the box in row-major order, in pieces of at most `cells`, until the visitor says false.
template <class Visitor>
bool for_each_piece(const Nest& nest, const Box& box, std::int64_t cells, const Visitor& visitor) {
  const std::int64_t width = box.end[0] - box.begin[0];
  const std::int64_t rows = width >= cells ? 1 : cells / width;
  Piece piece;
  std::copy_n(box.begin.begin(), nest.rank, piece.at.begin());
  for (int axis = 0; axis < nest.rank;) {
    piece.columns = std::min(cells, box.end[0] - piece.at[0]);
    piece.rows = std::min(rows, box.end[1] - piece.at[1]);
    if (!visitor(piece)) return false;
    for (axis = 0; axis < nest.rank; ++axis) {
      piece.at[axis] += axis == 0 ? piece.columns : axis == 1 ? piece.rows : 1;
      if (piece.at[axis] < box.end[axis]) break;
      piece.at[axis] = box.begin[axis];
    }
  }
  return true;
}

template <class T>
T* dst_at(const Nest& nest, const Piece& piece) {
  return reinterpret_cast<T*>(nest.dst_bytes()) + nest.offset(nest.dst, piece.at);
}

template <class T>
const T* read_at(const Nest& nest, const Walk& walk, const Piece& piece) {
  return reinterpret_cast<const T*>(walk.data) + nest.offset(walk, piece.at);
}

// Turns an index into a coordinate, or says false.
inline bool check_index(std::int64_t& index, std::int64_t size, Wrap wrap) {
  if (static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(size)) [[likely]] {
    return true;
  }
  index = resolve(index, size, wrap).value_or(-1);
  return index >= 0;
}

}  // namespace gs::cpu
