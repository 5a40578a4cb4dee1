// Other ways to write the current call, each with a button that copies it.
#pragma once

#include <string>

#include "ui/kit/ui.h"
#include "workspace/advisor.h"

namespace gs::ui {

// `copied` is the code that was last copied from here.
void show_rewrites(Ui& ui, const Rect& rect, const workspace::Advisor& advisor,
                   std::string& copied);

}  // namespace gs::ui
