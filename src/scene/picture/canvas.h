// Collects the parts of a picture in layers, so that nothing is ever painted over text.
//
// Surfaces are at the bottom, then marks, wires and at last the text. Where a wire has to cross a
// piece of text, the text gets a plate of its own background, and the wire passes under that.
#pragma once

#include <string>
#include <vector>

#include "draw/display_list.h"

namespace gs::scene {

enum class Align { Left, Center, Right };

struct Pen {
  Font font = Font::Sans;
  float size = 16;
  Color color;
  Color backing;  // What the text lies on.
  Align align = Align::Left;
};

class Canvas {
 public:
  void surface(DisplayItem item) { surfaces_.push_back(std::move(item)); }
  void mark(DisplayItem item) { marks_.push_back(std::move(item)); }
  void wire(Stroke stroke) { wires_.push_back(std::move(stroke)); }

  // Over the wires: what travels along them, and badges.
  void token(const Quad& quad) { tokens_.push_back(quad); }

  // One line, centred on `at.y`. Returns the box of its digits and capitals.
  Rect text(std::string text, Point at, const Pen& pen);

  // The largest scale up to 1 at which a box with this centre and half size touches no text.
  float clearance(Point center, Point half) const;

  // Whether any text lies within the rectangle.
  bool is_written(const Rect& rect) const;

  void reserve(std::size_t cells);
  void flush(DisplayList& list);

 private:
  struct Label {
    Text text;
    Rect box;
    Color backing;
  };

  std::vector<DisplayItem> surfaces_;
  std::vector<DisplayItem> marks_;
  std::vector<Stroke> wires_;
  std::vector<Quad> tokens_;
  std::vector<Label> labels_;
};

Rect inflated(const Rect& rect, Point by);
inline Rect inflated(const Rect& rect, float by) { return inflated(rect, Point(by)); }
bool overlap(const Rect& a, const Rect& b);

// The outline of a rounded rectangle, for a dashed border.
std::vector<Point> outline_of(const Rect& rect, float radius);

}  // namespace gs::scene
