// Draws a display list with cairo, in the embedded fonts and with the same glyphs as the screen.
#pragma once

#include <memory>

#include <cairo.h>

#include "draw/display_list.h"

namespace gs::publish {

template <auto destroy>
struct Destroy {
  void operator()(auto* object) const { destroy(object); }
};

using Surface = std::unique_ptr<cairo_surface_t, Destroy<cairo_surface_destroy>>;

// Paints the background and every item. A logical pixel is `scale` units of the surface. Text keeps
// its characters where the surface can hold them, as a PDF can.
void paint(cairo_surface_t* surface, const DisplayList& list, double scale = 1);

}  // namespace gs::publish
