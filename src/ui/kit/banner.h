// A strip along the bottom of the window, for what the user should know or decide, in their own
// time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/kit/ui.h"

namespace gs::ui {

struct Banner {
  scene::Hue hue;
  std::string text;
  std::vector<std::string> actions;  // Labels of buttons, from the left.
  std::optional<double> progress;
};

// Cut from the bottom of `area`. Gives the action that was chosen just now.
std::optional<int> banner(Ui& ui, Rect& area, const Banner& banner);

}  // namespace gs::ui
