// `gatherscope lessons`: the course, one lesson a line.
#pragma once

#include "app/command.h"

namespace gs::app {

void add_lessons_command(Commands& commands);

}  // namespace gs::app
