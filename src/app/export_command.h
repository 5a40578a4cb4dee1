// `gatherscope export`: pictures, films, handouts and web pages, with no display.
#pragma once

#include "app/command.h"

namespace gs::app {

void add_export_command(Commands& commands);

}  // namespace gs::app
