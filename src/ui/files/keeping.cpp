#include "ui/files/keeping.h"

#include <utility>

#include "ui/shell.h"

namespace gs::ui {

void add_keeping(Shell& shell) {
  shell.after.emplace_back([&shell, noted = shell.workspace.preferences](Ui&) mutable {
    workspace::Workspace& workspace = shell.workspace;
    workspace::note_changes(workspace.settings, std::exchange(noted, workspace.preferences),
                            workspace.preferences);
    workspace.settings.save();
    workspace.progress.save();
    workspace::keep_draft(workspace);
    for (std::string* problem :
         {&workspace.settings.problem, &workspace.progress.problem, &workspace.drafts.problem}) {
      if (!problem->empty()) complain(shell, std::exchange(*problem, ""));
    }
  });
}

}  // namespace gs::ui
