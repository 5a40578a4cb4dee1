#include "scene/picture/canvas.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include <glm/common.hpp>

#include "draw/font.h"

namespace gs::scene {
namespace {

bool crosses(Point from, Point to, const Rect& box) {
  float enter = 0;
  float leave = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const float run = to[axis] - from[axis];
    if (std::abs(run) < 1e-4F) {
      if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return false;
      continue;
    }
    const float a = (box.min[axis] - from[axis]) / run;
    const float b = (box.max[axis] - from[axis]) / run;
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter <= leave;
}

bool crosses(const Stroke& wire, const Rect& box) {
  const Rect near = inflated(box, wire.width / 2);
  for (std::size_t n = 1; n < wire.points.size(); ++n) {
    const Point a = wire.points[n - 1];
    const Point b = wire.points[n];
    if (overlap({glm::min(a, b), glm::max(a, b)}, near) && crosses(a, b, near)) return true;
  }
  return false;
}

Rect bounds(const Stroke& wire) {
  Rect box{wire.points.front(), wire.points.front()};
  for (const Point point : wire.points) box = {glm::min(box.min, point), glm::max(box.max, point)};
  return inflated(box, wire.width);
}

}  // namespace

Rect inflated(const Rect& rect, Point by) { return {rect.min - by, rect.max + by}; }

bool overlap(const Rect& a, const Rect& b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

std::vector<Point> outline_of(const Rect& rect, float radius) {
  constexpr int kSteps = 4;
  const Rect inner = inflated(rect, -std::min({radius, rect.size().x / 2, rect.size().y / 2}));
  std::vector<Point> points;
  int quarter = 0;
  for (const Point corner :
       {inner.max, Point(inner.min.x, inner.max.y), inner.min, Point(inner.max.x, inner.min.y)}) {
    for (int step = 0; step <= kSteps; ++step) {
      const float angle =
          std::numbers::pi_v<float> / 2 * static_cast<float>(quarter * kSteps + step) / kSteps;
      points.push_back(corner +
                       (inner.min.x - rect.min.x) * Point(std::cos(angle), std::sin(angle)));
    }
    ++quarter;
  }
  points.push_back(points.front());
  return points;
}

Rect Canvas::text(std::string text, Point at, const Pen& pen) {
  const float width = text_width(text, pen.font, pen.size);
  // Bold capitals are a little lower, but share the baseline of the words beside them.
  const bool is_mono = pen.font == Font::Mono || pen.font == Font::MonoBold;
  const float half = font_metrics(is_mono ? Font::Mono : Font::Sans, pen.size).cap_height / 2;
  const float left =
      at.x - (pen.align == Align::Left ? 0 : (pen.align == Align::Center ? width / 2 : width));
  const Rect box{{left, at.y - half}, {left + width, at.y + half}};
  if (text.find_first_not_of(' ') == std::string::npos) return box;
  labels_.push_back({{{left, box.max.y}, std::move(text), pen.font, pen.size, pen.color},
                     inflated(box, Point(0.02F, 0.14F) * pen.size),
                     pen.backing});
  return box;
}

float Canvas::clearance(Point center, Point half) const {
  float scale = 1;
  for (const Label& label : labels_) {
    const Point gap = glm::max(label.box.min - center, center - label.box.max) / half;
    scale = std::min(scale, std::max(gap.x, gap.y));
  }
  return std::max(scale, 0.0F);
}

bool Canvas::is_written(const Rect& rect) const {
  return std::ranges::any_of(labels_, [&](const Label& label) { return overlap(label.box, rect); });
}

void Canvas::reserve(std::size_t cells) {
  surfaces_.reserve(surfaces_.size() + cells);
  labels_.reserve(labels_.size() + cells);
}

void Canvas::flush(DisplayList& list) {
  std::vector<DisplayItem>& items = list.items;
  items.reserve(items.size() + surfaces_.size() + marks_.size() + wires_.size() + tokens_.size() +
                labels_.size() + 16);
  const std::size_t first = items.size();
  std::ranges::move(surfaces_, std::back_inserter(items));
  std::ranges::move(marks_, std::back_inserter(items));
  std::ranges::move(wires_, std::back_inserter(items));
  std::vector<bool> crossed(labels_.size(), false);
  for (std::size_t item = first; item < items.size(); ++item) {
    const auto* line = std::get_if<Stroke>(&items[item]);
    if (line == nullptr) continue;
    const Rect reach = bounds(*line);
    for (std::size_t n = 0; n < labels_.size(); ++n) {
      if (overlap(reach, labels_[n].box) && !crossed[n])
        crossed[n] = crosses(*line, labels_[n].box);
    }
  }
  for (std::size_t n = 0; n < labels_.size(); ++n) {
    const Label& label = labels_[n];
    const float size = label.text.size;
    if (crossed[n])
      items.emplace_back(Quad{inflated(label.box, 0.1F * size), 0.2F * size, label.backing});
  }
  std::ranges::copy(tokens_, std::back_inserter(items));
  for (Label& label : labels_) items.emplace_back(std::move(label.text));
  *this = {};
}

}  // namespace gs::scene
