// Times the real window as it starts, plays, is typed into and rests.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ui/shell.h"

namespace gs::ui {

struct PlayingFigures {
  std::string script;
  std::int64_t cells_drawn = 0;
  double frames_per_second = 0;
  double scene_ms = 0;  // The median time to build a frame's display list.
};

struct WindowFigures {
  std::string renderer;
  Point size{};  // In device pixels.
  std::optional<double> first_frame_ms;
  double edit_ms = 0;  // The median, from a key press to the new picture on screen.
  double slowest_edit_ms = 0;
  std::optional<double> idle_cpu_percent;  // Of one core.
  std::optional<double> peak_megabytes;    // Before the large scripts are played.
  std::vector<PlayingFigures> playing;
};

// The shell must have the welcome script open, and must not have drawn yet. Takes a few times
// `seconds`.
WindowFigures measure_window(Shell& shell, double seconds);

}  // namespace gs::ui
