#include "ui/kit/question.h"

#include "ui/kit/containers.h"

namespace gs::ui {

void ask(Ui& ui, std::optional<Question>& question) {
  if (!question) return;
  bool open = true;
  std::function<void()> answer;
  const float text_height = paragraph_height(question->text, 472);
  if (Dialog dialog{ui, question->title, {520, Dialog::kFrameHeight + text_height + 56}, open}) {
    paragraph(ui, dialog.area, question->text);
    Rect bar = cut_bottom(dialog.area, kControlHeight);
    if (button_right(ui, bar, {.label = question->safe, .look = Look::Primary}))
      answer = question->on_safe;
    open = !button_right(ui, bar, {.label = "Cancel"});
    if (button_left(ui, bar, {.label = question->risky, .look = Look::Outlined}))
      answer = question->on_risky;
    if (take_key(ui, key(Code::Enter))) answer = question->on_safe;
    open &= !answer;
  }
  if (!open) question.reset();
  if (answer) answer();
}

}  // namespace gs::ui
