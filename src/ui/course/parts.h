// The two tabs' state between frames, and what both of them draw.
#pragma once

#include <optional>
#include <string_view>

#include "publish/prose.h"
#include "ui/shell.h"
#include "workspace/course/practice.h"
#include "workspace/course/reader.h"

namespace gs::ui::course {

inline constexpr const char* kLessons = "Lessons";
inline constexpr const char* kPractice = "Practice";
inline constexpr float kFootHeight = 44;

struct LessonsView {
  DocumentView document;
  StageView givens;
  bool shows_contents = false;
};

struct PracticeView {
  StageView stage;
  std::optional<float> side_share;
  std::optional<int> field_to_focus = 0;
};

void show_lessons(Ui& ui, const Rect& area, Shell& shell, workspace::Reader& reader,
                  LessonsView& view);
void show_practice(Ui& ui, const Rect& area, workspace::Practice& practice, PracticeView& view);

// Markdown, cut from the top of `area`. Colours left transparent are the theme's.
void prose(Ui& ui, Rect& area, std::string_view markdown, publish::ProseStyle style = {});
float prose_height(std::string_view markdown, float wrap_width,
                   const publish::ProseStyle& style = {});

// A stage with no toolbar, on a card.
std::optional<StageRequest> stage_card(Ui& ui, const Rect& rect, workspace::Viewer& viewer,
                                       StageView& view);

}  // namespace gs::ui::course
