#include "ui/appearance.h"

#include <vector>

#include "ui/kit/containers.h"
#include "ui/shell.h"

namespace gs::ui {
namespace {

using scene::ThemeKind;
using workspace::Preferences;

constexpr Key kLarger = command(key(U'+'));
constexpr Key kSmaller = command(key(U'-'));
constexpr Key kUsualSize = command(key(U'0'));

void take_keys(Ui& ui, Shell& shell) {
  Preferences& preferences = shell.workspace.preferences;
  const auto on = [&](const char* title, std::vector<Key> keys) {
    return pressed(ui, {"The window", title, std::move(keys)});
  };
  if (on("Next theme", {command(key(U't'))})) {
    preferences.theme = static_cast<ThemeKind>((static_cast<int>(preferences.theme) + 1) % 3);
  }
  if (on("Larger text", {kLarger}) || take_key(ui, command(key(U'='))) ||
      take_key(ui, command(shift(key(U'='))))) {
    workspace::step_text_scale(preferences, 1);
  }
  if (on("Smaller text", {kSmaller})) workspace::step_text_scale(preferences, -1);
  if (on("Usual text size", {kUsualSize})) preferences.text_scale = 1;
  if (on("Full screen", {key(Code::F11)}))
    shell.window.set_full_screen(!shell.window.is_full_screen());
}

void show_menu(Ui& ui, Rect& bar, Preferences& preferences) {
  enum Item { kLight, kDark, kHighContrast, kGrow = 4, kShrink, kUsual, kMotion = 8 };
  const std::vector<MenuItem> items = {
      {.label = "Light", .checked = preferences.theme == ThemeKind::Light},
      {.label = "Dark", .checked = preferences.theme == ThemeKind::Dark},
      {.label = "High contrast", .checked = preferences.theme == ThemeKind::HighContrast},
      {},
      {"Larger text", name_of(kLarger)},
      {"Smaller text", name_of(kSmaller)},
      {.label = "Usual size", .hint = name_of(kUsualSize), .enabled = preferences.text_scale != 1},
      {},
      {.label = "Reduce motion", .checked = preferences.reduced_motion}};
  const Button opener{.icon = Icon::Contrast, .tip = "Theme and text size", .name = "appearance"};
  switch (menu(ui, cut_right(bar, width_of(opener)), opener, items).value_or(-1)) {
    case kLight: preferences.theme = ThemeKind::Light; break;
    case kDark: preferences.theme = ThemeKind::Dark; break;
    case kHighContrast: preferences.theme = ThemeKind::HighContrast; break;
    case kGrow: workspace::step_text_scale(preferences, 1); break;
    case kShrink: workspace::step_text_scale(preferences, -1); break;
    case kUsual: preferences.text_scale = 1; break;
    case kMotion: preferences.reduced_motion = !preferences.reduced_motion; break;
    default: break;
  }
  cut_right(bar, 4);
}

}  // namespace

void add_appearance(Shell& shell) {
  shell.before.emplace_back([&shell](Ui& ui) { take_keys(ui, shell); });
  shell.actions.emplace_back(
      [&shell](Ui& ui, Rect& bar) { show_menu(ui, bar, shell.workspace.preferences); });
}

}  // namespace gs::ui
