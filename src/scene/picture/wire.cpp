#include "scene/picture/wire.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace gs::scene {
namespace {

constexpr int kCurveSteps = 20;

// Wires are routed as if they ran from left to right or back; a vertical one is mirrored.
Point turned(Point point, bool vertical) { return vertical ? Point(point.y, point.x) : point; }
Rect turned(const Rect& rect, bool vertical) {
  return {turned(rect.min, vertical), turned(rect.max, vertical)};
}

float edge(const Rect& rect, float direction) { return direction > 0 ? rect.max.x : rect.min.x; }

void add_curve(std::vector<Point>& points, Point first, Point second, Point end, int steps) {
  const Point start = points.back();
  for (int step = 1; step <= steps; ++step) {
    const float t = static_cast<float>(step) / static_cast<float>(steps);
    const float s = 1 - t;
    points.push_back(s * s * s * start + 3 * s * s * t * first + 3 * s * t * t * second +
                     t * t * t * end);
  }
}

// From the cell to `clear`, heading in `direction`. `aside` is where it passes an axis number.
std::vector<Point> way_out(const Port& port, float direction, float clear, float aside) {
  const Rect& cell = port.cell;
  const Point size = cell.size();
  const float small = std::min(size.x, size.y);
  if (port.gutter == 0) {
    const float slant = port.lead.x == 0 ? 0 : port.lead.y / port.lead.x * direction * size.x / 2;
    const Point corner{edge(cell, direction), cell.min.y + 0.88F * size.y + slant};
    return {corner, corner + port.lead};
  }
  const bool past_numbers = port.numbered && direction < 0;
  const float beyond = past_numbers ? clear - 0.36F * small : clear;
  if (std::abs(edge(cell, direction) - clear) < 0.5F * small) {
    const float first = past_numbers ? aside : 0.5F;
    const float y = cell.min.y + size.y * (port.second ? 0.2F : first + 0.08F * port.track);
    return {{edge(cell, direction) - direction * 0.02F * small, y}, {beyond, y}};
  }
  const float inwards = port.second ? 1.0F : -1.0F;  // The second wire takes the gutter above.
  const float side = port.second ? cell.min.y : cell.max.y;
  const float gutter = side - inwards * port.gutter * (0.5F + 0.42F * port.track);
  const Point start{cell.center().x + direction * 0.16F * size.x, side + inwards * 0.15F * small};
  std::vector<Point> points{start};
  const float turn = direction * 0.3F * small;
  add_curve(points, {start.x, gutter}, {start.x + 0.3F * turn, gutter}, {start.x + turn, gutter},
            7);
  points.emplace_back(beyond, gutter);
  return points;
}

}  // namespace

Wire::Wire(const Port& from, const Port& to, const std::vector<Rect>& windows, bool vertical) {
  const auto apart = [&](int axis) {
    return from.window.max[axis] < to.window.min[axis] ||
           to.window.max[axis] < from.window.min[axis];
  };
  if (!apart(vertical ? 1 : 0)) vertical = !vertical;
  Port a = from;
  Port b = to;
  for (Port* port : {&a, &b}) {
    port->cell = turned(port->cell, vertical);
    port->window = turned(port->window, vertical);
  }
  const float direction = b.window.center().x > a.window.center().x ? 1.0F : -1.0F;
  const float arrival = edge(b.window, -direction);
  float clear = edge(a.window, direction);
  for (const Rect& each : windows) {
    const float far = edge(turned(each, vertical), direction);
    if (direction * far > direction * clear && direction * far < direction * arrival) clear = far;
  }
  const float aside = vertical ? 0.2F : 0.8F;
  points_ = way_out(a, direction, clear, aside);
  const std::size_t curve = points_.size();
  const std::vector<Point> last = way_out(b, -direction, arrival, aside);
  const Point pull{(last.back().x - points_.back().x) * 0.5F, 0};
  add_curve(points_, points_.back() + pull, last.back() - pull, last.back(), kCurveSteps);
  points_.insert(points_.end(), last.rbegin() + 1, last.rend());

  distances_.push_back(0);
  for (std::size_t n = 1; n < points_.size(); ++n) {
    distances_.push_back(distances_.back() + glm::distance(points_[n - 1], points_[n]));
  }
  middle_ = distances_[curve + kCurveSteps / 2];
  for (Point& point : points_) point = turned(point, vertical);
}

Point Wire::at(float distance) const {
  const auto next =
      std::ranges::upper_bound(distances_, std::max(distance, 0.0F)) - distances_.begin();
  if (next == std::ssize(points_)) return points_.back();
  const float share =
      (std::max(distance, 0.0F) - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
  return points_[next - 1] + (points_[next] - points_[next - 1]) * share;
}

std::vector<Point> Wire::until(float distance) const {
  const auto count = std::ranges::lower_bound(distances_, distance) - distances_.begin();
  std::vector<Point> points(points_.begin(), points_.begin() + count);
  points.push_back(at(distance));
  return points;
}

std::vector<Point> Wire::head(float distance, float size) const {
  const Point tip = at(distance);
  const Point behind = at(distance - size) - tip;
  const Point back = behind * (size / std::max(glm::length(behind), 1e-3F));
  const Point side = Point(-back.y, back.x) * 0.62F;
  return {tip + back + side, tip, tip + back - side, tip + back + side};
}

}  // namespace gs::scene
