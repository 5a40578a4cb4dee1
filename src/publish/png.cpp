#include "publish/png.h"

#include "publish/painter.h"

namespace gs::publish {
namespace {

std::string encoded(const Surface& surface) {
  std::string bytes;
  check(cairo_surface_write_to_png_stream(surface.get(), append_to_string, &bytes));
  return bytes;
}

}  // namespace

std::string to_png(const DisplayList& list, double scale) { return encoded(painted(list, scale)); }

std::string to_png(const Bitmap& bitmap) { return encoded(surface_of(bitmap)); }

}  // namespace gs::publish
