// Draws a display list with cairo, with the same glyphs as the screen.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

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

// Surfaces of pixels.
Surface painted(const DisplayList& list, double scale = 1);
Surface surface_of(const Bitmap& bitmap);

// Row by row, each 0xAARRGGBB. An opaque surface leaves AA undefined.
std::span<std::uint32_t> pixels_of(const Surface& image);

// Throws std::runtime_error for a failure.
void check(cairo_status_t status);

// Where cairo writes a file to a stream, this collects it in a std::string.
cairo_status_t append_to_string(void* string, const unsigned char* data, unsigned int length);

}  // namespace gs::publish
