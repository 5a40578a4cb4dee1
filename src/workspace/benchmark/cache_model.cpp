#include "workspace/benchmark/cache_model.h"

#include <algorithm>

#include "tensor/random.h"

namespace gs::workspace {

ToyCache toy_cache_after(int reads, int table_lines) {
  ToyCache cache;
  for (int line = 0; line < std::min(table_lines, kToyCacheLines); ++line)
    cache.held.push_back(line);
  Generator generator;
  for (int read = 0; read < reads; ++read) {
    const auto line = static_cast<int>(generator.integer(0, table_lines));
    cache.last_hit = std::erase(cache.held, line) > 0;
    if (cache.last_hit) {
      ++cache.hits;
    } else {
      cache.held.erase(cache.held.begin());
    }
    cache.held.push_back(line);
  }
  return cache;
}

}  // namespace gs::workspace
