// A script's error, its warnings and its repairs, under the editor.
#pragma once

#include <span>

#include "ui/code/editor.h"
#include "workspace/problems.h"

namespace gs::ui {

struct ProblemList {
  bool notes_open = false;
  float height = 0;  // As last shown.
};

// Cut from the bottom of `area`, and no higher than `most_height`. With no problems, nothing is.
void show_problems(Ui& ui, Rect& area, float most_height, workspace::Document& document,
                   std::span<const workspace::Problem> problems, ProblemList& list, Editor& editor);

}  // namespace gs::ui
