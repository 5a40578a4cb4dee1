// What the stage's tests share: running scripts, and reading pictures.
#pragma once

#include <string>
#include <vector>

#include "scene/frame.h"

namespace gs::scene::testing {

Run run_of(const std::string& code);

// A stage of the script's last call.
Stage stage_of(const std::string& code, Point size = {1040, 740});

struct Example {
  std::string name;
  Run run;
};

// Every script in tests/scene/scripts, run once.
const std::vector<Example>& examples();

Moment end_of(const Stage& stage, Pace pace = Pace::Cell);

// The text at the middle of a cell; "" if there is none.
std::string text_in(const Frame& frame, const CellRef& cell);

// All the text of a frame, each piece followed by a space.
std::string text_of(const Frame& frame);

// Text that overlaps other text, leaves the picture, or lies under something painted later.
std::vector<std::string> unreadable(const Frame& frame);

// A script that sets the event's operands to their values, runs its loop, and clones the result.
std::string loop_script(const Event& event);

// Python for a tensor with these values.
std::string literal_of(const Tensor& tensor);

}  // namespace gs::scene::testing
