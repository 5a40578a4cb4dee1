// The window is laid out by cutting rectangles. Each cut shrinks `rect`, and gives what it took.
#pragma once

#include <algorithm>

#include "draw/display_list.h"

namespace gs::ui {

inline float width(const Rect& rect) { return rect.max.x - rect.min.x; }
inline float height(const Rect& rect) { return rect.max.y - rect.min.y; }

inline Rect cut_top(Rect& rect, float length) {
  const Point start = rect.min;
  rect.min.y = std::min(start.y + length, rect.max.y);
  return {start, {rect.max.x, rect.min.y}};
}

inline Rect cut_bottom(Rect& rect, float length) {
  const Point end = rect.max;
  rect.max.y = std::max(end.y - length, rect.min.y);
  return {{rect.min.x, rect.max.y}, end};
}

inline Rect cut_left(Rect& rect, float length) {
  const Point start = rect.min;
  rect.min.x = std::min(start.x + length, rect.max.x);
  return {start, {rect.min.x, rect.max.y}};
}

inline Rect cut_right(Rect& rect, float length) {
  const Point end = rect.max;
  rect.max.x = std::max(end.x - length, rect.min.x);
  return {{rect.max.x, rect.min.y}, end};
}

inline Rect inset(const Rect& rect, float x, float y) {
  return {rect.min + Point(x, y), rect.max - Point(x, y)};
}

inline Rect centered(Point center, Point size) {
  return {center - size * 0.5F, center + size * 0.5F};
}

// As wide as `rect`, and in its middle.
inline Rect band(const Rect& rect, float band_height) {
  return centered(rect.center(), {width(rect), band_height});
}

}  // namespace gs::ui
