// A display list as SVG. Letters are outlines, so the picture needs no font.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "draw/font.h"

namespace gs::publish {

// Any bytes as the text of an XML or HTML element or attribute. What XML forbids becomes U+FFFD.
std::string escaped(std::string_view text);

// "#rrggbb"
std::string hex_of(Color color);

// Writes any number of pictures that share their letters' outlines.
class SvgWriter {
 public:
  // Joined, they are the inside of an <svg> element. They hold no text of the user's.
  std::vector<std::string> pieces(const DisplayList& list);

  // The <defs> element that all pieces so far refer to.
  std::string definitions() const { return "<defs>" + outlines_ + "</defs>"; }

 private:
  std::string letters(const Text& text);
  int number_of(const Glyph& glyph);

  std::map<std::pair<Face, std::uint32_t>, int> numbers_;
  std::string outlines_;
};

// A whole file. Unseen text lies over the letters, to be searched, selected and read aloud.
std::string to_svg(const DisplayList& list, std::string_view title, std::string_view description);

}  // namespace gs::publish
