// Reading back what was drawn.
#pragma once

#include <algorithm>

#include "render/renderer.h"

namespace gs::test {

// Of the bound framebuffer.
inline Bitmap read_pixels(int width, int height) {
  Bitmap bitmap{width, height, std::vector<Color>(static_cast<std::size_t>(width) * height)};
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
  const auto row = [&](int y) { return bitmap.pixels.begin() + std::ptrdiff_t{y} * width; };
  for (int y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
  return bitmap;
}

}  // namespace gs::test
