// What this process has used so far. A figure is missing where the system does not give it.
#pragma once

#include <cstdint>
#include <optional>

namespace gs {

struct Usage {
  std::optional<double> age_seconds;  // Since it was started, which includes loading its libraries.
  std::optional<double> cpu_seconds;  // Of all its threads.
  std::optional<std::int64_t> peak_bytes;
};

Usage process_usage();

}  // namespace gs
