// The mode in which the user writes or pastes any script.
#pragma once

namespace gs::ui {

struct Shell;

void add_playground(Shell& shell);

}  // namespace gs::ui
