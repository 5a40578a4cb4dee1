// A display list as a PNG file.
#pragma once

#include <string>

#include "draw/display_list.h"

namespace gs::publish {

// The bytes of the file, with `scale` pixels to a logical pixel.
std::string to_png(const DisplayList& list, double scale = 1);
std::string to_png(const Bitmap& bitmap);

}  // namespace gs::publish
