// Presenting: the stage alone on the whole screen, driven by a clicker.
#pragma once

namespace gs::ui {

struct Shell;

void add_presenting(Shell& shell);

}  // namespace gs::ui
