// The frame around everything: a top bar of modes and actions, and the mode that is shown.
//
// A feature lives in files of its own, and joins by one line in features.cpp that calls its
// `void add_X(Shell&)`. That appends to the lists below functions which hold the feature's state.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/document_view.h"
#include "ui/host/window.h"
#include "workspace/workspace.h"

namespace gs::ui {

// What the command line asked for.
struct Launch {
  std::string file;  // Already open in the playground; empty if none was named, or for "-".
  bool has_script = false;
  std::string lesson;
};

struct Mode {
  std::string title;
  std::function<void(Ui&, const Rect& area)> show;
};

struct Shell {
  Window& window;
  workspace::Workspace& workspace;
  Launch launch;

  std::vector<Mode> modes;  // The tabs, from the left.
  std::string mode = "Playground";

  // Each cuts its buttons from the right of the top bar, the first furthest right.
  std::vector<std::function<void(Ui&, Rect& bar)>> actions;

  std::vector<StageTool> stage_tools;

  // Called in every frame, whatever is shown: before it to take keys first or to poll a worker,
  // and after it to show a dialog.
  std::vector<std::function<void(Ui&)>> before;
  std::vector<std::function<void(Ui&)>> after;

  // What actions act on. A mode sets both as it shows itself, to null if it has no document.
  workspace::Document* document = nullptr;
  DocumentView* view = nullptr;

  // Goes to the benchmark, at the experiment of this name.
  std::function<void(std::string_view name)> open_experiment;
};

void add_features(Shell& shell);

void show_shell(Ui& ui, Shell& shell);

// Draws whenever there is a reason to, until the user leaves.
void run_shell(Shell& shell);

}  // namespace gs::ui
