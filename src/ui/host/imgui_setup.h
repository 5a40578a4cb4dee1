// Dear ImGui's context, dressed in our fonts and themes.
#pragma once

#include "scene/theme.h"

namespace gs::ui {

// Needs a current OpenGL context, which must outlive it.
class ImGuiSession {
 public:
  ImGuiSession();
  ~ImGuiSession();
  ImGuiSession(const ImGuiSession&) = delete;
  ImGuiSession& operator=(const ImGuiSession&) = delete;
};

void apply_theme(const scene::Theme& theme);

}  // namespace gs::ui
