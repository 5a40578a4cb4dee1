#include "ui/shell.h"

#include <algorithm>

namespace gs::ui {
namespace {

constexpr float kBarHeight = 52;

void mode_tabs(Ui& ui, Rect& bar, Shell& shell) {
  std::vector<std::string> titles;
  titles.reserve(shell.modes.size());
  for (const Mode& mode : shell.modes) titles.push_back(mode.title);
  auto chosen = static_cast<int>(std::ranges::find(titles, shell.mode) - titles.begin());
  if (segments(ui, bar, titles, chosen)) shell.mode = titles[chosen];
  for (char32_t digit = U'1'; const std::string& title : titles) {
    if (pressed(ui, {"The window", title, {command(key(digit++))}})) shell.mode = title;
  }
}

void top_bar(Ui& ui, Rect bar, Shell& shell) {
  icon(ui, cut_left(bar, 34).center(), Icon::Logo, ui.theme->accent);
  label_left(ui, bar, "gatherscope", {Font::SansBold, 18});
  cut_left(bar, 24);
  if (shell.modes.size() > 1) mode_tabs(ui, bar, shell);
  for (const auto& action : shell.actions) action(ui, bar);
}

}  // namespace

void show_shell(Ui& ui, Shell& shell) {
  for (const auto& hook : shell.before) hook(ui);
  Rect area = ui.window;
  top_bar(ui, inset(cut_top(area, kBarHeight), 12, 0), shell);
  const auto mode = std::ranges::find(shell.modes, shell.mode, &Mode::title);
  if (mode != shell.modes.end()) mode->show(ui, area);
  for (const auto& hook : shell.after) hook(ui);
  report_fact(ui, "mode", shell.mode);
  report_fact(ui, "theme", scene::name_of(ui.theme->kind));
}

void run_shell(Shell& shell) {
  constexpr double kAnHour = 3600;
  while (!shell.window.should_close()) {
    if (!shell.window.wait(kAnHour)) continue;
    shell.window.draw(shell.workspace.preferences, [&](Ui& ui) { show_shell(ui, shell); });
  }
}

}  // namespace gs::ui
