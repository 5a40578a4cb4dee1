// Three dimensions as a block of slices, painted from the back. Digits stay upright, and those that
// a nearer slice would cover are left out.
#include <algorithm>

#include <glm/geometric.hpp>

#include "draw/font.h"
#include "scene/picture/drawing.h"

namespace gs::scene {
namespace {

// The parallelogram with this centre and these edges.
Quad face(Point center, Point first, Point second, Color fill) {
  const Point size{std::max(glm::length(first), 0.01F), std::max(glm::length(second), 0.01F)};
  return {{center - size / 2.0F, center + size / 2.0F},
          1,
          fill,
          {},
          0,
          {first / size.x, second / size.y}};
}

bool is_covered(const Placement& placement, std::int64_t slice, const Rect& box) {
  if (slice == 0) return false;
  for (const Point corner :
       {box.min, box.max, Point(box.min.x, box.max.y), Point(box.max.x, box.min.y)}) {
    if (on_slice(placement, slice - 1, corner) ||
        on_slice(placement, slice - 1, corner - placement.thickness))
      return true;
  }
  return false;
}

void draw_cube(Drawing& drawing, int grid, const Place& place, float digits) {
  const Placement& placement = *drawing.placements[grid];
  const Theme& theme = drawing.theme;
  const Rect rect = placement.rect_at(place);
  Paint paint = paint_of(drawing, shown_look(drawing, grid, placement.cell_of(place)));
  const Point across = placement.across * (rect.size().x / placement.across.x) * 0.94F;
  const Point down = placement.down * (rect.size().y / placement.down.y) * 0.94F;
  const Point middle = rect.center() + placement.thickness / 2.0F;
  const Point side = placement.thickness.x > 0 ? across : -across;
  const Point top = placement.deep.y - placement.deep.x * across.y / across.x < 0 ? -down : down;
  const Place& counts = placement.slot.counts;
  if (place.column == (side.x > 0 ? counts.column - 1 : 0)) {
    drawing.canvas.surface(
        face(middle + side * 0.53F, placement.thickness, down, mix(paint.fill, theme.muted, 0.3F)));
  }
  if (place.row == (top.y < 0 ? 0 : counts.row - 1)) {
    drawing.canvas.surface(face(middle + top * 0.53F, across, placement.thickness,
                                mix(paint.fill, theme.muted, 0.15F)));
  }
  drawing.canvas.surface(Quad{rect, corner_radius(placement) / 2, paint.fill, paint.border,
                              paint.border.a > 0 ? 1.2F : 0, shear_of(placement)});
  ++drawing.frame.cells_drawn;
  const Point half{text_width(paint.label, Font::Mono, digits) / 2, 0.55F * digits};
  if (!is_covered(placement, place.slice, {rect.center() - half, rect.center() + half})) {
    draw_digits(drawing, rect, std::move(paint), digits);
  }
}

// A lane along the depth is a line through the slices, which shows in the gaps between them.
void draw_lanes_behind(Drawing& drawing, int grid, std::int64_t slice) {
  const Placement& placement = *drawing.placements[grid];
  for (const Box& lane : drawing.action.lanes) {
    if (lane.grid != grid || !placement.shows(lane.first)) continue;
    Place place = placement.place_of(lane.first);
    if (slice < place.slice || slice >= placement.place_of(lane.last).slice) continue;
    place.slice = slice;
    const Point center = placement.rect_at(place).center();
    const Point far =
        center + placement.deep - 0.4F * Point(placement.pitch) * glm::normalize(placement.deep);
    drawing.canvas.surface(Stroke{
        {center, far}, 0.1F * static_cast<float>(placement.pitch.y), drawing.theme.lane.ink});
  }
}

}  // namespace

glm::mat2 shear_of(const Placement& placement) {
  return placement.slot.block ? glm::mat2(placement.across / placement.across.x, Point(0, 1))
                              : glm::mat2(1);
}

void draw_block(Drawing& drawing, int grid) {
  const Placement& placement = *drawing.placements[grid];
  const Place& counts = placement.slot.counts;
  const float digits = digit_size(drawing, grid, Point(placement.pitch) - placement.gutter);
  for (std::int64_t slice = counts.slice - 1; slice >= 0; --slice) {
    draw_lanes_behind(drawing, grid, slice);
    const Point center = (placement.rect_at({slice, 0, 0}).center() +
                          placement.rect_at({slice, counts.row - 1, counts.column - 1}).center()) /
                         2.0F;
    if (placement.exists({slice, 0, 0})) {
      drawing.canvas.surface(
          face(center, placement.across * (static_cast<float>(counts.column) - 0.1F),
               placement.down * (static_cast<float>(counts.row) - 0.1F), drawing.theme.background));
    }
    draw_lanes(drawing, grid, slice);
    for (std::int64_t row = 0; row < counts.row; ++row) {
      for (std::int64_t column = 0; column < counts.column; ++column) {
        if (placement.exists({slice, row, column}))
          draw_cube(drawing, grid, {slice, row, column}, digits);
      }
    }
  }
}

}  // namespace gs::scene
