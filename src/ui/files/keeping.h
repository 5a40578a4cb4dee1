// Writes settings, progress and unsaved text as they change, and tells of what goes wrong.
#pragma once

namespace gs::ui {

struct Shell;

void add_keeping(Shell& shell);

}  // namespace gs::ui
