// gatherscope bench: verifies and times workloads.
#pragma once

#include "app/command.h"

namespace gs::app {

void add_bench_command(Commands& commands);

}  // namespace gs::app
