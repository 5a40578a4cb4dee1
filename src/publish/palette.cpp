#include "publish/palette.h"

#include <algorithm>
#include <cmath>

namespace gs::publish {
namespace {

int distance(std::uint32_t one, std::uint32_t other) {
  const auto squared = [&](int shift) {
    const int gap = static_cast<int>(one >> shift & 255) - static_cast<int>(other >> shift & 255);
    return gap * gap;
  };
  return 3 * squared(16) + 4 * squared(8) + 2 * squared(0);
}

struct Candidate {
  std::uint32_t color = 0;
  double weight = 0;
  int error = 1 << 20;  // Its distance to the nearest colour chosen so far.

  double need() const { return weight * error; }
};

}  // namespace

Palette::Palette(const ColorCounts& counts, std::size_t most) {
  std::vector<Candidate> candidates;
  candidates.reserve(counts.size());
  for (const auto& [color, count] : counts) {
    candidates.push_back({color, std::pow(static_cast<double>(count), 0.75)});
  }
  std::ranges::sort(candidates, {}, &Candidate::color);  // The same file on every system.
  while (colors_.size() < std::min(most, candidates.size())) {
    colors_.push_back(std::ranges::max_element(candidates, {}, &Candidate::need)->color);
    for (Candidate& each : candidates) {
      each.error = std::min(each.error, distance(each.color, colors_.back()));
    }
  }
}

std::uint8_t Palette::nearest(std::uint32_t color) {
  const auto [entry, is_new] = found_.try_emplace(color);
  if (is_new) {
    const auto best = std::ranges::min_element(
        colors_, {}, [&](std::uint32_t each) { return distance(each, color); });
    entry->second = static_cast<std::uint8_t>(best - colors_.begin());
  }
  return entry->second;
}

}  // namespace gs::publish
