// The calls on a stage as plain loops, with the line that is running and its counters.
#pragma once

#include "ui/kit/ui.h"
#include "workspace/viewer.h"

namespace gs::ui {

void show_loops(Ui& ui, const Rect& rect, const workspace::Viewer& viewer);

}  // namespace gs::ui
