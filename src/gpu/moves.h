// Runs a nest with shaders/move.comp.
#pragma once

#include "gpu/device.h"
#include "plan/nest.h"

namespace gs::gpu {

Execution run_nest(Device& device, Nest nest, Budget& budget);

}  // namespace gs::gpu
