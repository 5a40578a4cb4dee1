// Finds a font on this computer for a character that the embedded fonts lack.
#pragma once

#include <optional>
#include <string>

namespace gs {

// The path of an upright outline font that has it. The first call looks into every font file.
std::optional<std::string> system_font_with(char32_t character);

}  // namespace gs
