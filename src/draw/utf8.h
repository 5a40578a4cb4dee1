// Reading and writing UTF-8 one character at a time. Damaged text is read, never refused.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gs::utf8 {

inline constexpr char32_t kReplacement = 0xFFFD;

// The character that starts at `at`, which moves past it. A stray byte reads as kReplacement.
char32_t next(std::string_view text, std::size_t& at);

// Where the character that ends at `at` starts. `at` must be above 0.
std::size_t previous(std::string_view text, std::size_t at);

void append(std::string& text, char32_t character);

}  // namespace gs::utf8
