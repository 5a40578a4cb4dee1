// A figure as a video, encoded by the user's ffmpeg.
#pragma once

#include <string>

#include "publish/figure.h"

namespace gs::publish {

// The bytes of the file. An odd width or height loses a pixel, which players require. Throws
// std::runtime_error, with a message fit to show, if ffmpeg is missing or fails.
std::string to_mp4(const Figure& figure, const OnProgress& on_progress);

}  // namespace gs::publish
