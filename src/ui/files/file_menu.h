// Opening, saving and leaving, with the questions that keep them from losing work.
#pragma once

namespace gs::ui {

struct Shell;

void add_file_menu(Shell& shell);

}  // namespace gs::ui
