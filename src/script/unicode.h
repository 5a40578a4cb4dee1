// The little of Unicode that scripts need: UTF-8, and which characters make up names and spaces.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gs::script {

inline constexpr char32_t kInvalidCharacter = 0xFFFD;

// The character at `at`, which moves past it. A byte that starts none reads as kInvalidCharacter.
char32_t next_character(std::string_view text, std::size_t& at);
void append_character(std::string& text, char32_t character);
std::size_t count_characters(std::string_view text);
bool is_valid_utf8(std::string_view text);
bool is_ascii(std::string_view text);

// At most this many characters of the first line, with "..." if that leaves something out.
std::string abbreviated(std::string_view text, std::size_t characters);

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_letter(char32_t c) { return (c | 0x20U) >= 'a' && (c | 0x20U) <= 'z'; }
constexpr bool is_continuation_byte(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

bool is_name_character(char32_t character);
bool is_space(char32_t character);
bool is_printable(char32_t character);

// Python takes names that differ only in typography for one: µ and μ, ℓ and l, ｘ and x.
std::string fold_name(std::string_view name);

}  // namespace gs::script
