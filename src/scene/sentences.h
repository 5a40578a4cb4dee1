// What the stage shows, in plain sentences: for terminals, screen readers and captions.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scene/stage.h"
#include "scene/timeline.h"

namespace gs::scene {

// The whole event: what it does, its operands, its rule, up to `steps` of its steps, its result or
// its error, and its warnings.
std::vector<std::string> describe(const Subject& subject, std::int64_t steps = 12);

// One moment of a panel: at the start what the call does, later what the step does.
std::string describe(const Stage& stage, int panel, const Moment& moment);

}  // namespace gs::scene
