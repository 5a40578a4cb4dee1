// Turns a step that the user has watched into a workload: the same call on millions of cells.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bench/workload.h"
#include "trace/event.h"

namespace gs::bench {

enum class Pattern {
  InOrder,
  Blocked,  // Random among 64 neighbours, the blocks in order. For a mask, runs of 64.
  Random,
  FewHot,  // Eight targets in all. For a mask, one cell in a hundred.
};

// "in order", "blocked", "random", "few hot targets"
std::string_view name_of(Pattern pattern);

// About the most that such a workload takes for each cell, with the copies that verifying makes.
inline constexpr std::int64_t kFullScaleBytesPerCell = 48;

// The largest tensor has about `cells` cells, of float32. Ranks, the dim, axes of size 1 and
// expanded indices stay as they were. Nothing for a step that reads no index or mask, or failed.
std::optional<Workload> at_full_scale(const Event& event, std::int64_t cells, Pattern pattern);

}  // namespace gs::bench
