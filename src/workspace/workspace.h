// All that the application knows, apart from how it is drawn. Only the main thread touches it.
#pragma once

#include "scene/theme.h"
#include "workspace/document.h"

namespace gs::workspace {

struct Preferences {
  scene::ThemeKind theme = scene::ThemeKind::Light;
  float text_scale = 1;  // Magnifies the whole window.
  bool reduced_motion = false;

  bool operator==(const Preferences&) const = default;
};

struct Workspace {
  explicit Workspace(const Wake& wake_up = {}) : wake(wake_up), playground(wake_up) {}

  Wake wake;  // For the workers of other documents and jobs.
  Preferences preferences;
  Document playground;
};

// Opens what a new user sees first: one gather along dim 0, beside the same along dim 1.
void open_welcome(Document& document);

// The next larger (1) or smaller (-1) text size.
void step_text_scale(Preferences& preferences, int direction);

}  // namespace gs::workspace
