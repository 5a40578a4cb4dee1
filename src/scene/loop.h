// An indexing call written out as plain Python loops, derived from the rules of its Move.
//
// Run in place of the call, the lines leave its result in the variable `result`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/stage.h"
#include "scene/timeline.h"

namespace gs::scene {

struct LoopLine {
  std::string code;     // Indented by four spaces a level.
  std::string counter;  // At a moment: "i = 1", or "" if the line has no counter or is not running.
};

struct LoopListing {
  std::vector<LoopLine> lines;  // None if the event has no loop to show.
  std::string result;           // The name of the variable.
  int setup = 0;                // The first lines, which give names to the call's arguments.
  std::optional<int> current;   // The line that is running at a moment.
};

LoopListing loop_of(const Event& event);

// The loop of a panel's event, with its current line and counters.
LoopListing loop_at(const Stage& stage, int panel, const Moment& moment);

// The lines as one text, to copy or run.
std::string to_text(const LoopListing& listing);

}  // namespace gs::scene
