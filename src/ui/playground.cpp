#include "ui/playground.h"

#include <memory>

#include "ui/shell.h"

namespace gs::ui {

void add_playground(Shell& shell) {
  const auto view = std::make_shared<DocumentView>();
  const auto show = [&shell, view](Ui& ui, const Rect& area) {
    show_document(ui, area, shell.workspace.playground, *view, shell.stage_tools);
  };
  shell.modes.push_back({kPlayground, show, &shell.workspace.playground, view.get()});
}

}  // namespace gs::ui
