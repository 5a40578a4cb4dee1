// A printable sheet of exercises: two of each kind, rising through the levels.
#pragma once

#include <cstdint>
#include <vector>

#include "draw/display_list.h"

namespace gs::publish {

// A4 pages, in points. The answers follow on pages of their own.
std::vector<DisplayList> worksheet(std::uint32_t seed, bool with_answers);

}  // namespace gs::publish
