// One event on a stage: its story, which any viewport shares, and its layouts in this one.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "scene/picture/layout.h"
#include "scene/plot/plot.h"
#include "scene/stage.h"

namespace gs::scene {

// What a grid's values are like: how wide its cells must be, and the range of its heat map.
struct Survey {
  int characters = 1;
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

struct Warned {
  bool whole = false;
  std::vector<Cell> cells;
};

struct Story {
  Subject subject;
  std::unique_ptr<const Plot> plot;
  std::vector<Survey> surveys;  // For each grid.
  std::vector<Warned> warned;
};

struct Panel {
  std::shared_ptr<const Story> story;
  Layout flat;
  Layout block;
};

}  // namespace gs::scene
