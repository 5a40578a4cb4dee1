// `gatherscope supported`.
#pragma once

#include "app/command.h"

namespace gs::app {

void add_supported_command(Commands& commands);

}  // namespace gs::app
