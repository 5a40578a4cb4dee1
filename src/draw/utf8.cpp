#include "draw/utf8.h"

#include <bit>

namespace gs::utf8 {
namespace {

bool continues(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

char32_t next(std::string_view text, std::size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  const std::size_t following = std::countl_one(lead) - 1;
  if (following < 1 || following > 3 || at + following > text.size()) return kReplacement;
  char32_t character = lead & (0x3F >> following);
  for (const char byte : text.substr(at, following)) {
    if (!continues(byte)) return kReplacement;
    character = character << 6 | (static_cast<unsigned char>(byte) & 0x3F);
  }
  at += following;
  return character;
}

std::size_t previous(std::string_view text, std::size_t at) {
  std::size_t start = at - 1;
  while (start > 0 && at - start < 4 && continues(text[start])) --start;
  std::size_t end = start;
  next(text, end);
  return end == at ? start : at - 1;
}

void append(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const int following = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80 >> following | character >> 6 * following);
  for (int i = following - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | (character >> 6 * i & 0x3F));
  }
}

}  // namespace gs::utf8
