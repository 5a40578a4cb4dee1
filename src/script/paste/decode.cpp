#include "script/paste/decode.h"

#include <algorithm>

#include "script/unicode.h"

namespace gs::script {
namespace {

using namespace std::string_view_literals;

// From byte 0x80 on. Past its table, Windows-1252 is Latin-1.
constexpr std::u32string_view kWindows =
    U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
constexpr std::u32string_view kMac =
    U"ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø"
    U"¿¡¬√ƒ≈∆«»…\u00A0ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\uF8FFÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ";

struct WideEncoding {
  std::string_view name;
  std::string_view mark;
  bool big_endian = false;
};

constexpr WideEncoding kWideEncodings[] = {{"UTF-32", "\xFF\xFE\0\0"sv, false},
                                           {"UTF-32", "\0\0\xFE\xFF"sv, true},
                                           {"UTF-16", "\xFF\xFE"sv, false},
                                           {"UTF-16", "\xFE\xFF"sv, true}};

char32_t unit_at(std::string_view bytes, std::size_t at, const WideEncoding& encoding) {
  const std::size_t width = encoding.mark.size();
  char32_t unit = 0;
  for (std::size_t byte = 0; byte < width; ++byte) {
    unit = (unit << 8U) |
           static_cast<unsigned char>(bytes[at + (encoding.big_endian ? byte : width - 1 - byte)]);
  }
  return unit;
}

// Without a mark, wide text still shows: most of code is ASCII.
bool looks_like(std::string_view bytes, const WideEncoding& encoding) {
  const std::size_t width = encoding.mark.size();
  std::size_t plain = 0;
  for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
    const char32_t unit = unit_at(bytes, at, encoding);
    if (unit == 0 || unit > 0x10FFFF) return false;
    plain += unit < 0x80 ? 1 : 0;
  }
  return bytes.size() % width == 0 && plain * width * 3 > bytes.size();
}

std::string from_wide(std::string_view bytes, const WideEncoding& encoding) {
  const std::size_t width = encoding.mark.size();
  std::string text;
  for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
    char32_t c = unit_at(bytes, at, encoding);
    const char32_t second =
        at + 2 * width <= bytes.size() ? unit_at(bytes, at + width, encoding) : 0;
    if (c >= 0xD800 && c < 0xDC00 && second >= 0xDC00 && second < 0xE000) {
      c = 0x10000 + ((c - 0xD800) << 10U) + (second - 0xDC00);
      at += width;
    }
    append_character(text, c > 0x10FFFF || (c >= 0xD800 && c < 0xE000) ? kInvalidCharacter : c);
  }
  return text;
}

// Each system keeps its quotes, dashes and accented letters where the other has rarities.
bool looks_like_mac(std::string_view bytes) {
  int lead =
      bytes.find('\r') != std::string_view::npos && bytes.find('\n') == std::string_view::npos ? 1
                                                                                               : 0;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte >= 0x87 && byte <= 0x90) || (byte >= 0x9D && byte <= 0x9F) || byte == 0xCA ||
        (byte >= 0xD0 && byte <= 0xD5))
      ++lead;
    if ((byte >= 0x91 && byte <= 0x97) || byte == 0x85 || byte == 0xA0 || byte >= 0xDF) --lead;
  }
  return lead > 0;
}

// What is valid UTF-8 stays so: a file may have been edited in two encodings.
Decoded from_code_page(std::string_view bytes) {
  const bool mac = looks_like_mac(bytes);
  const std::u32string_view table = mac ? kMac : kWindows;
  Decoded decoded{"", mac ? "Mac OS Roman" : "Windows-1252"};
  for (std::size_t at = 0; at < bytes.size();) {
    const std::size_t start = at;
    char32_t c = next_character(bytes, at);
    if (c == kInvalidCharacter && at == start + 1) {
      c = static_cast<unsigned char>(bytes[start]);
      if (c - 0x80 < table.size()) c = table[c - 0x80];
    }
    append_character(decoded.text, c);
  }
  return decoded;
}

Decoded to_utf8(std::string_view bytes) {
  for (const WideEncoding& encoding : kWideEncodings) {
    if (bytes.starts_with(encoding.mark)) return {from_wide(bytes, encoding), encoding.name};
  }
  if (bytes.find('\0') != std::string_view::npos) {
    for (const WideEncoding& encoding : kWideEncodings) {
      if (looks_like(bytes, encoding)) return {from_wide(bytes, encoding), encoding.name};
    }
  }
  return is_valid_utf8(bytes) ? Decoded{std::string(bytes), ""} : from_code_page(bytes);
}

}  // namespace

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    // A CRLF that was converted twice is still one line end.
    const std::string_view rest = text.substr(at);
    if (!rest.starts_with("\r\n") && !rest.starts_with("\r\r\n"))
      plain += text[at] == '\r' ? '\n' : text[at];
  }
  return plain;
}

Decoded decode(std::string_view bytes) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  Decoded decoded = to_utf8(bytes);
  std::string_view text = decoded.text;
  while (text.starts_with(kMark)) text.remove_prefix(kMark.size());
  if (text.ends_with('\x1A')) text.remove_suffix(1);  // The end-of-file mark of DOS.
  decoded.text = with_plain_line_ends(text);
  return decoded;
}

}  // namespace gs::script
