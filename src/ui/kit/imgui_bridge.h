// Our points and colours as Dear ImGui's, and back.
#pragma once

#include <imgui.h>

#include "draw/display_list.h"

namespace gs::ui {

inline ImVec2 to_imgui(Point point) { return {point.x, point.y}; }
inline ImU32 to_imgui(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }
inline Point to_point(ImVec2 point) { return {point.x, point.y}; }

}  // namespace gs::ui
