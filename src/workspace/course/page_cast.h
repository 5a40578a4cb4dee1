// What a page of a lesson puts on the stage.
#pragma once

#include "lesson/lesson.h"
#include "workspace/cast.h"

namespace gs::workspace {

// The one or two lines that the page watches, or else its first stop. `outcome` is of its code.
inline Cast cast_of(const lesson::Page& page, const std::shared_ptr<const Outcome>& outcome) {
  Cast cast{outcome};
  for (const std::string& start : page.watch) {
    if (cast.compared) break;
    (cast.step ? cast.compared : cast.step) = step_on_line_with(*outcome, page.first_line, start);
  }
  if (!cast.step) cast.step = stop_from_line(outcome->run, page.first_line);
  return cast;
}

}  // namespace gs::workspace
