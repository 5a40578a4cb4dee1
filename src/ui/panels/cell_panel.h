// The trail of the cell that was asked: the steps that made it, and those that it reaches.
#pragma once

#include "ui/kit/ui.h"
#include "workspace/inquiry.h"

namespace gs::ui {

// The inquiry must have a question.
void show_trail(Ui& ui, const Rect& rect, workspace::Document& document,
                workspace::Inquiry& inquiry);

}  // namespace gs::ui
