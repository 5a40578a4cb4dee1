#include "ui/course/course.h"

#include <memory>

#include "platform/save_file.h"
#include "platform/user_files.h"
#include "ui/course/parts.h"
#include "ui/kit/containers.h"

namespace gs::ui {
namespace {

struct State {
  explicit State(const workspace::Wake& wake) : progress(data_folder()), reader(progress, wake) {}

  workspace::Progress progress;
  workspace::Reader reader;
  std::optional<workspace::Practice> practice;  // Once its tab has been shown.
  course::LessonsView lessons_view;
  course::PracticeView practice_view;
};

void open_if_lesson(Shell& shell, State& state, const std::string& path, const std::string& text) {
  if (!lesson::is_lesson(text)) return;
  state.reader.open_file(path.empty() ? path : absolute_path(path), text);
  shell.mode = course::kLessons;
}

// Gives what is left of the area.
Rect under_problem(Ui& ui, Rect area, workspace::Progress& progress) {
  if (progress.problem.empty()) return area;
  Rect room = inset(area, 12, 0);
  if (notice(ui, room, {ui.theme->warning, progress.problem, "", "Dismiss"}))
    progress.problem.clear();
  area.min.y = room.min.y + 8;
  return area;
}

}  // namespace

void add_course(Shell& shell) {
  const auto state = std::make_shared<State>(shell.workspace.wake);
  const auto lessons = [&shell, state](Ui& ui, const Rect& area) {
    if (!state->reader.is_open()) state->reader.resume();
    shell.document = &state->reader.document;
    shell.view = &state->lessons_view.document;
    course::show_lessons(ui, under_problem(ui, area, state->progress), shell, state->reader,
                         state->lessons_view);
  };
  const auto practice = [&shell, state](Ui& ui, const Rect& area) {
    if (!state->practice) state->practice.emplace(state->progress);
    shell.document = nullptr;
    shell.view = nullptr;
    course::show_practice(ui, under_problem(ui, area, state->progress), *state->practice,
                          state->practice_view);
  };
  shell.modes.insert(shell.modes.begin(), {course::kLessons, lessons});
  shell.modes.push_back({course::kPractice, practice});
  shell.before.emplace_back([state](Ui&) { state->reader.update(); });
  shell.after.emplace_back([state](Ui&) { state->progress.save(); });

  if (const lesson::Lesson* asked = lesson::find_lesson(shell.launch.lesson)) {
    state->reader.open(*asked);
    shell.mode = course::kLessons;
  } else if (shell.launch.has_script) {
    open_if_lesson(shell, *state, shell.launch.file, shell.workspace.playground.buffer.text());
  }
}

namespace course {

void prose(Ui& ui, Rect& area, std::string_view markdown, publish::ProseStyle style) {
  if (style.text.a == 0) style.text = ui.theme->text;
  if (style.code.a == 0) style.code = ui.theme->accent;
  const publish::Prose set = publish::set_prose(markdown, width(area), style);
  const Point corner = cut_top(area, set.height).min;
  for (const Text& run : set.runs) {
    text_at(ui, corner + run.origin, run.text, {run.font, run.size, run.color});
  }
}

float prose_height(std::string_view markdown, float wrap_width, const publish::ProseStyle& style) {
  return publish::set_prose(markdown, wrap_width, style).height;
}

std::optional<StageRequest> stage_card(Ui& ui, const Rect& rect, workspace::Viewer& viewer,
                                       StageView& view) {
  fill(ui, rect, ui.theme->background, kRadius);
  std::optional<StageRequest> request = show_stage(ui, inset(rect, 0, kRadius), viewer, view);
  outline(ui, rect, ui.theme->border, kRadius);
  return request;
}

}  // namespace course
}  // namespace gs::ui
