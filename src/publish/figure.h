// A figure is a stage with a way of looking at it: all that an export needs to draw any moment.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scene/frame.h"

namespace gs::publish {

struct Figure {
  scene::Stage stage;
  scene::Camera camera;
  scene::Options options;
  scene::Pace pace = scene::Pace::Cell;
};

// Told how much of a long export is done, from 0 to 1. It may throw, to give up.
using OnProgress = std::function<void(double fraction)>;

scene::Timeline timeline_of(const Figure& figure);

// What the window shows at that time.
DisplayList picture_at(const Figure& figure, double time);

// The result, with the arrows of every move.
DisplayList whole_picture(const Figure& figure);

// "Line 8: x.gather(0, index)", for each panel.
std::string caption_of(const Figure& figure);

// What the panels do, going through this many cells of each.
std::vector<std::string> sentences_of(const Figure& figure, std::int64_t cells);

// The time on the figure's timeline of each frame of a film. A film of more than `most_seconds` is
// sped up to fit. It rests at its start, and for longer at its end.
std::vector<double> film_times(const Figure& figure, int frames_per_second, double most_seconds);

}  // namespace gs::publish
