// The file of --report-to: what the last frame showed and where its controls are, as JSON.
#pragma once

#include <cstdint>
#include <string>

#include "ui/kit/ui.h"

namespace gs::ui {

struct Progress {
  std::int64_t frames = 0;
  std::int64_t presses = 0;
  bool settled = false;  // Nothing will change until the user does something.
};

// Replaces the file whole, so that a reader never sees part of one. Throws NoWindow.
void write_report(const std::string& path, const Ui& ui, const Progress& progress);

}  // namespace gs::ui
