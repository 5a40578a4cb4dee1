// A dialog that asks before something is lost.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/kit/ui.h"

namespace gs::ui {

// A question with a safe answer, which Enter gives, and one that loses something.
struct Question {
  std::string title;
  std::string text;
  std::string safe;
  std::function<void()> on_safe;
  std::string risky;
  std::function<void()> on_risky;
};

// Shows the question, if there is one, and removes it once it is answered or cancelled.
void ask(Ui& ui, std::optional<Question>& question);

}  // namespace gs::ui
