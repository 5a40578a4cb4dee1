// `gatherscope worksheet`: printable exercises, as a PDF.
#pragma once

#include "app/command.h"

namespace gs::app {

void add_worksheet_command(Commands& commands);

}  // namespace gs::app
