// Other people's programs, to read back what ours has written. Link the target `readers`.
#pragma once

#include <string>
#include <vector>

#include "draw/display_list.h"

namespace gs::test {

bool is_installed(const std::string& program);

// Skips the test if one is missing, but in CI, where it fails.
void require_programs(const std::vector<std::string>& programs);

// What a program prints. It must succeed.
std::string output_of(const std::vector<std::string>& command);

// "" if the file cannot be read.
std::string contents(const std::string& path);

// A PNG, an SVG, the first page of a PDF, or the last frame of a GIF or an MP4.
Bitmap picture_in(const std::string& path);

// Headless Chromium on a local file, with these arguments.
std::string browse(const std::string& path, const std::vector<std::string>& arguments);

// How many blocks of 6x6 pixels differ clearly in their mean colour, which smoothing and
// compression hardly change, but a missing arrow or cell does. The sizes must be equal.
int blocks_apart(const Bitmap& one, const Bitmap& other);

}  // namespace gs::test
