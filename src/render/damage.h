// Finds the parts of a picture that differ from the one before, so that only those are drawn.
//
// Whatever is painted adds its hash to each tile that it may touch. A tile whose hash is as before
// looks as before. In software OpenGL, which pays for every pixel, this is most of a frame's cost.
#pragma once

#include <cstdint>
#include <vector>

#include "render/renderer.h"

namespace gs::render {

class Hash {
 public:
  Hash& add(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x9E3779B97F4A7C15;
    value_ ^= value_ >> 32;
    return *this;
  }
  Hash& add(Point point);
  Hash& add(Color color);
  Hash& add(const Rect& rect) { return add(rect.min).add(rect.max); }

  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 1;
};

// Lengths are in device pixels.
class Damage {
 public:
  // Starts the next picture. All of it has changed if its size or its `ground` has.
  void begin(Point size, Hash ground);

  // In paint order.
  void add(const Rect& bounds, Hash hash);
  void add(const DisplayList& list, const Target& target);

  // A few rectangles of whole pixels that cover all that changed.
  std::vector<Rect> changed() const;

 private:
  Point size_{};
  int columns_ = 0;
  std::vector<Hash> tiles_;
  std::vector<Hash> before_;
};

}  // namespace gs::render
