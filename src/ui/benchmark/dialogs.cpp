// The benchmark panel's two questions: whether to run real Python, and where to save.
#include "platform/save_file.h"
#include "ui/benchmark/panel.h"
#include "ui/code/text_input.h"
#include "workspace/benchmark/report_file.h"

namespace gs::ui::benchmark {
namespace {

using workspace::ReportFormat;

// Says whether Enter was pressed in it.
bool labelled_field(Ui& ui, Rect& area, std::string_view title, std::string_view name,
                    workspace::TextBuffer& text) {
  label(ui, cut_top(area, 26), title, {.size = kSmallSize, .color = ui.theme->muted});
  const Field field{.name = name, .font = Font::Mono, .size = kCodeSize};
  return text_field(ui, cut_top(area, kControlHeight), text, field).entered;
}

void ask_about_python(Ui& ui, Panel& panel) {
  Dialog dialog(ui, "Compare with your own PyTorch", {560, 312}, panel.asks_about_python);
  if (!dialog) return;
  notice(ui, dialog.area,
         {ui.theme->warning, "This runs the script as real Python",
          "gatherscope's own interpreter cannot reach your files or the network. Real Python can, "
          "so time only scripts that you trust."});
  cut_top(dialog.area, 10);
  const bool entered =
      labelled_field(ui, dialog.area, "The Python that has PyTorch", "python", panel.python);
  Rect bar = cut_bottom(dialog.area, kControlHeight);
  if (button_right(ui, bar, {.label = "Use PyTorch", .look = Look::Primary}) || entered) {
    panel.model.settings.pytorch = true;
    panel.model.settings.python = panel.python.text();
    panel.asks_about_python = false;
  }
  if (button_right(ui, bar, {.label = "Not now"})) panel.asks_about_python = false;
}

void change_extension(Panel& panel, int from) {
  std::string path = panel.path.text();
  const std::string_view old = extension_of(static_cast<ReportFormat>(from));
  if (path.ends_with(old)) path.resize(path.size() - old.size());
  panel.path.reset(path.append(extension_of(static_cast<ReportFormat>(panel.format))));
}

void save(Ui& ui, Panel& panel) {
  const auto format = static_cast<ReportFormat>(panel.format);
  try {
    save_file(panel.path.text(),
              report_bytes(panel.model.study(), *panel.model.report(), format, *ui.theme));
    panel.saved = absolute_path(panel.path.text());
    panel.saves = false;
  } catch (const SaveError& error) {
    panel.save_problem = error.what();
    ui.rebuild = true;
  }
}

void ask_where_to_save(Ui& ui, Panel& panel) {
  Dialog dialog(ui, "Save results", {600, 286}, panel.saves);
  if (!dialog) return;
  const std::vector<std::string> formats = {"CSV", "JSON", "Picture"};
  Rect bar = cut_top(dialog.area, kControlHeight);
  if (const int before = panel.format; segments(ui, bar, formats, panel.format)) {
    change_extension(panel, before);
  }
  cut_top(dialog.area, 8);
  const bool entered = labelled_field(ui, dialog.area, "File", "file", panel.path);
  const bool exists = path_exists(panel.path.text());
  bar = cut_bottom(dialog.area, kControlHeight);
  cut_top(dialog.area, 8);
  if (!panel.save_problem.empty()) {
    paragraph(ui, dialog.area, panel.save_problem, {.size = 14, .color = ui.theme->error.ink});
  } else if (exists) {
    paragraph(ui, dialog.area, "A file of this name exists.",
              {.size = 14, .color = ui.theme->warning.ink});
  }
  const bool possible = !panel.path.text().empty() && panel.model.report() != nullptr;
  const Button confirm{
      .label = exists ? "Replace" : "Save", .look = Look::Primary, .enabled = possible};
  // Replacing a file takes its button: Enter alone is too easy.
  if (button_right(ui, bar, confirm) || (entered && possible && !exists)) save(ui, panel);
  if (button_right(ui, bar, {.label = "Cancel", .name = "do not save"})) panel.saves = false;
}

}  // namespace

void open_save_dialog(Panel& panel) {
  panel.saves = true;
  panel.save_problem.clear();
  panel.path.reset(absolute_path("benchmark-" + panel.model.study().name)
                       .append(extension_of(static_cast<ReportFormat>(panel.format))));
}

void show_dialogs(Ui& ui, Panel& panel) {
  ask_about_python(ui, panel);
  ask_where_to_save(ui, panel);
}

}  // namespace gs::ui::benchmark
