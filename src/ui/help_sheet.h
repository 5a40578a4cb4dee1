// The sheet of shortcuts, made from those that the frame has offered.
#pragma once

namespace gs::ui {

struct Shell;

void add_help_sheet(Shell& shell);

}  // namespace gs::ui
