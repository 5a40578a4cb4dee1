// The way from one cell to another. Inside a grid a wire keeps to the gutters between the cells, so
// that it crosses no digit; between two grids it is one smooth curve.
#pragma once

#include <vector>

#include "draw/display_list.h"

namespace gs::scene {

// One end of a wire.
struct Port {
  Rect cell;
  Rect window;            // Of its grid.
  float gutter = 0;       // With none, the wire goes straight to the cell.
  bool numbered = false;  // There are numbers before the first row or column.
  Point lead{};           // In a block: along the slanted gutter to the edge of the slice.
  bool second = false;    // Another wire meets the cell on this side.
  float track = 0;        // From -1 to 1: keeps wires apart that share a gutter.
};

class Wire {
 public:
  // `windows` are those of all the grids, which the wire passes straight through.
  Wire(const Port& from, const Port& to, const std::vector<Rect>& windows, bool vertical);

  Point start() const { return points_.front(); }
  Point end() const { return points_.back(); }
  float length() const { return distances_.back(); }
  float middle() const { return middle_; }  // The distance to the middle of the curve.
  Point at(float distance) const;
  std::vector<Point> until(float distance) const;

  // An arrowhead of this size with its tip at a distance.
  std::vector<Point> head(float distance, float size) const;

 private:
  std::vector<Point> points_;
  std::vector<float> distances_;
  float middle_ = 0;
};

}  // namespace gs::scene
