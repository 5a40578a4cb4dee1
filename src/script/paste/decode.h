// Turns the bytes that an editor saved into UTF-8 with "\n" ending lines.
#pragma once

#include <string>
#include <string_view>

namespace gs::script {

struct Decoded {
  std::string text;
  std::string_view encoding;  // Empty for UTF-8.
};

Decoded decode(std::string_view bytes);

std::string with_plain_line_ends(std::string_view text);

}  // namespace gs::script
