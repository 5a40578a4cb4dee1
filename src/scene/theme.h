// Every colour of the product: the stage, the window around it, and the syntax of code.
//
// Colour on the stage means position along `dim`. It never stands alone: axes and cells are
// numbered too.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "draw/display_list.h"

namespace gs::scene {

enum class ThemeKind { Light, Dark, HighContrast };

// A surface that the theme's text can be read on, and a strong colour for lines and words.
struct Hue {
  Color fill;
  Color ink;
};

struct SyntaxColors {
  Color keyword;
  Color number;
  Color string;
  Color comment;
  Color function;
  Color punctuation;
};

inline constexpr int kHueCount = 8;

struct Theme {
  ThemeKind kind = ThemeKind::Light;
  Color background;  // The stage, and the inside of editors and cards.
  Color surface;     // The window around the stage; the plate under a formula.
  Color raised;      // A control on the surface, hovered or chosen.
  Color border;
  Color text;
  Color muted;  // Secondary text; still 4.5:1 on the background and the surface.
  Color faint;  // What is there but does not matter: line numbers, cells that nothing reads.
  Color accent;
  Color on_accent;
  Color highlight;  // Behind the current subexpression or line, and selected text.
  Hue neutral;      // A cell that has no position along `dim`.
  Hue lane;
  Hue error;
  Hue warning;
  Hue success;
  SyntaxColors syntax;
  std::array<Hue, kHueCount> hues;
};

const Theme& theme_of(ThemeKind kind);

// "light", "dark" and "high-contrast", and back.
std::string_view name_of(ThemeKind kind);
std::optional<ThemeKind> theme_named(std::string_view name);

// The hue of a position along `dim`; neutral for a negative one. Hues repeat.
const Hue& hue_at(const Theme& theme, std::int64_t position);

// `from` at 0, `to` at 1.
Color mix(Color from, Color to, float amount);
Color faded(Color color, float opacity);

}  // namespace gs::scene
