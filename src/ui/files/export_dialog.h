// The Export button, its dialog, and the progress of an export.
#pragma once

namespace gs::ui {

struct Shell;

void add_export(Shell& shell);

}  // namespace gs::ui
