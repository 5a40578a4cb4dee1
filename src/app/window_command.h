// The command with no name, which opens the window; and `measure-window`, which times it.
#pragma once

#include "app/command.h"

namespace gs::app {

void add_window_command(Commands& commands);

}  // namespace gs::app
