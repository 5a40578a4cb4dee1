// A texture of glyphs, each rasterised when it is first needed, at exactly the size it is shown.
//
// Texels map one to one onto device pixels, which keeps text sharp at any display scale. The
// texture reads as white, with the coverage as alpha.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "draw/font.h"
#include "gl/objects.h"

namespace gs::render {

struct Sprite {
  Rect pixels;
  Rect texels;
};

class GlyphAtlas {
 public:
  static constexpr int kSide = 2048;

  GlyphAtlas();

  // Replaces `sprites` with those of a line of text, as far as it lies between `left` and `right`.
  // All lengths are in device pixels. Says false if the atlas filled up first.
  bool set_text(std::vector<Sprite>& sprites, std::string_view text, Font font, float size,
                Point origin, float left, float right);

  // Forgets every glyph. Draw the sprites that were handed out first.
  void clear();

  GLuint texture() const { return texture_.id(); }

 private:
  // With `pixels` relative to the pen; null if there is no room.
  const Sprite* find(const Glyph& glyph, int quarter_size, int quarter_shift);
  std::optional<Point> make_room(int width, int height);

  gl::Texture texture_;
  std::unordered_map<std::uint64_t, Sprite> sprites_;
  int shelf_top_ = 0;
  int shelf_height_ = 0;
  int shelf_end_ = 0;
};

}  // namespace gs::render
