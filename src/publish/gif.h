// A figure as a GIF that plays in a loop.
#pragma once

#include <string>

#include "publish/figure.h"

namespace gs::publish {

// The bytes of the file. All frames share one palette, and each holds only what has changed.
std::string to_gif(const Figure& figure, const OnProgress& on_progress);

}  // namespace gs::publish
