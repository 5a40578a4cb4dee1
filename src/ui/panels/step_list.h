// The list of a script's steps, with its loops and calls folded.
#pragma once

#include <optional>

#include "ui/kit/ui.h"
#include "workspace/document.h"
#include "workspace/outline.h"

namespace gs::ui {

struct StepList {
  workspace::OpenScopes scopes;
  std::optional<int> step_in_view;  // The list scrolls when the document's step is another.
};

void show_steps(Ui& ui, Rect rect, workspace::Document& document, StepList& list);

}  // namespace gs::ui
