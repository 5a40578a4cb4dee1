#include "ui/playground.h"

#include <memory>

#include "ui/shell.h"

namespace gs::ui {

void add_playground(Shell& shell) {
  const auto view = std::make_shared<DocumentView>();
  shell.document = &shell.workspace.playground;
  shell.view = view.get();
  shell.modes.push_back({"Playground", [&shell, view](Ui& ui, const Rect& area) {
                           shell.document = &shell.workspace.playground;
                           shell.view = view.get();
                           show_document(ui, area, *shell.document, *view, shell.stage_tools);
                         }});
}

}  // namespace gs::ui
