// The menu and the keys for the theme, the size of text and motion.
#pragma once

namespace gs::ui {

struct Shell;

void add_appearance(Shell& shell);

}  // namespace gs::ui
