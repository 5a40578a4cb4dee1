// What each elementwise operation does to one cell. Integers wrap, as they do in PyTorch.
#pragma once

#include <cstdint>

#include "ops/elementwise.h"

namespace gs::ops {

double apply(Unary op, double x);
std::int64_t apply(Unary op, std::int64_t x);
double apply(Binary op, double a, double b);
std::int64_t apply(Binary op, std::int64_t a, std::int64_t b);

// Floor division rounds at each step, so floats give other answers than doubles would.
double floor_divide_single(double a, double b);

}  // namespace gs::ops
