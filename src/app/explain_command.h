// `gatherscope explain`: what the stage shows, in sentences, for terminals and screen readers.
#pragma once

#include "app/command.h"

namespace gs::app {

void add_explain_command(Commands& commands);

}  // namespace gs::app
