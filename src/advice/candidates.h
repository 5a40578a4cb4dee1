// Guesses at what would mend a failed call. None has been run.
#pragma once

#include <vector>

#include "advice/fixes.h"

namespace gs::advice {

// The likeliest first.
std::vector<Fix> candidates_for(const script::Source& source, const Run& run, const Event& event);

}  // namespace gs::advice
