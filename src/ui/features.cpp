#include "ui/appearance.h"
#include "ui/benchmark/benchmark_mode.h"
#include "ui/course/course.h"
#include "ui/help_sheet.h"
#include "ui/playground.h"
#include "ui/shell.h"

namespace gs::ui {

// Modes appear from the left in this order, and actions from the right.
void add_features(Shell& shell) {
  add_playground(shell);
  add_course(shell);
  add_benchmark(shell);

  add_help_sheet(shell);
  add_appearance(shell);
}

}  // namespace gs::ui
