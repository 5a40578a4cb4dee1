// What the user has chosen about the window, and the files that they opened last.
#pragma once

#include <string>
#include <vector>

#include "scene/theme.h"
#include "workspace/files/store.h"

namespace gs::workspace {

struct Preferences {
  scene::ThemeKind theme = scene::ThemeKind::Light;
  float text_scale = 1;  // Magnifies the whole window.
  bool reduced_motion = false;

  bool operator==(const Preferences&) const = default;
};

// The next larger (1) or smaller (-1) text size.
void step_text_scale(Preferences& preferences, int direction);

// What is missing or makes no sense has its usual value.
Preferences preferences_in(const Store& settings);

// Sets only what differs, so that another window's choices stay.
void note_changes(Store& settings, const Preferences& before, const Preferences& after);

// The newest first.
std::vector<std::string> recent_files(const Store& settings);
void note_recent_file(Store& settings, const std::string& path);

}  // namespace gs::workspace
