#include "publish/png.h"

#include <cmath>
#include <stdexcept>

#include "publish/painter.h"

namespace gs::publish {

std::string to_png(const DisplayList& list, double scale) {
  const Surface surface(cairo_image_surface_create(
      CAIRO_FORMAT_RGB24, static_cast<int>(std::lround(list.size.x * scale)),
      static_cast<int>(std::lround(list.size.y * scale))));
  paint(surface.get(), list, scale);
  std::string bytes;
  const auto append = [](void* file, const unsigned char* data, unsigned int length) {
    static_cast<std::string*>(file)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  };
  const cairo_status_t status = cairo_surface_write_to_png_stream(surface.get(), append, &bytes);
  if (status != CAIRO_STATUS_SUCCESS) throw std::runtime_error(cairo_status_to_string(status));
  return bytes;
}

}  // namespace gs::publish
