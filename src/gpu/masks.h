// Counts and compresses under a mask with shaders/mask.comp. No tensor may be empty.
#pragma once

#include "gpu/device.h"

namespace gs::gpu {

std::int64_t count_mask(Device& device, const Tensor& mask, Budget& budget);
void compress_mask(Device& device, const Tensor& dst, const Tensor& src, const Tensor& mask,
                   Budget& budget);

}  // namespace gs::gpu
