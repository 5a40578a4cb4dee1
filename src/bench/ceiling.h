// How fast this machine's memory is, measured on buffers far larger than its caches.
#pragma once

#include "plan/executor.h"

namespace gs::bench {

// Bytes read and written in a second: the better of copying and only reading, at best of several.
double measure_bandwidth(Executor& executor, std::int64_t bytes, Budget& budget);

double measure_random_reads(Executor& executor, std::int64_t bytes, Budget& budget);

}  // namespace gs::bench
