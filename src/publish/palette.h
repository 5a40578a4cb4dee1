// The few colours that stand for all those of some pictures. A colour is 0xRRGGBB.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace gs::publish {

using ColorCounts = std::unordered_map<std::uint32_t, std::int64_t>;

class Palette {
 public:
  // Colours that cover much are kept exactly, and the other places go where the error is largest.
  // `counts` is not empty, and `most` is at most 256.
  Palette(const ColorCounts& counts, std::size_t most);

  const std::vector<std::uint32_t>& colors() const { return colors_; }

  // The place of the colour that is most like it.
  std::uint8_t nearest(std::uint32_t color);

 private:
  std::vector<std::uint32_t> colors_;
  std::unordered_map<std::uint32_t, std::uint8_t> found_;
};

}  // namespace gs::publish
