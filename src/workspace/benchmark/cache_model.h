// A toy cache under random reads, small enough to watch. It keeps the lines used most recently.
#pragma once

#include <vector>

namespace gs::workspace {

inline constexpr int kToyCacheLines = 32;

struct ToyCache {
  std::vector<int> held;  // Lines of the table, the one just read last.
  int hits = 0;
  bool last_hit = false;
};

// After so many reads from a table of so many lines. It starts warm, and the reads never differ.
ToyCache toy_cache_after(int reads, int table_lines);

}  // namespace gs::workspace
