#include "ui/kit/paint.h"

#include <cmath>

#include <glm/common.hpp>

#include "draw/font.h"
#include "render/glyph_atlas.h"
#include "ui/kit/imgui_bridge.h"

namespace gs::ui {
namespace {

ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }

// On the display's pixel grid, where edges are sharp.
Point snapped(const Ui& ui, Point point) { return glm::round(point * ui.scale) / ui.scale; }

void report_texts(Ui& ui, const DisplayList& list) {
  for (const DisplayItem& item : list.items) {
    if (const auto* text = std::get_if<Text>(&item)) ui.report->texts.push_back(text->text);
  }
}

}  // namespace

void fill(Ui& ui, const Rect& rect, Color color, float radius) {
  if (width(rect) <= 0 || height(rect) <= 0) return;
  const Point min = snapped(ui, rect.min);
  const Point max = glm::max(snapped(ui, rect.max), min + 1 / ui.scale);
  if (2 * radius >= std::max(width(rect), height(rect))) {
    return canvas().AddCircleFilled(to_imgui((min + max) / 2.0F), width(rect) / 2, to_imgui(color));
  }
  canvas().AddRectFilled(to_imgui(min), to_imgui(max), to_imgui(color), radius);
}

void outline(Ui& ui, const Rect& rect, Color color, float radius, float thickness) {
  const float whole = std::max(std::round(thickness * ui.scale), 1.0F) / ui.scale;
  canvas().PathRect(to_imgui(snapped(ui, rect.min) + whole / 2),
                    to_imgui(snapped(ui, rect.max) - whole / 2), radius);
  canvas().PathStroke(to_imgui(color), ImDrawFlags_Closed, whole);
}

void line(Ui& /*ui*/, std::span<const Point> points, Color color, float thickness) {
  for (const Point point : points) canvas().PathLineTo(to_imgui(point));
  canvas().PathStroke(to_imgui(color), ImDrawFlags_None, thickness);
}

void shade_around(Ui& ui, Point center, float radius, Color color) {
  const float reach = width(ui.window) + height(ui.window);
  canvas().AddCircle(to_imgui(center), radius + reach / 2, to_imgui(color), 96, reach);
}

void card(Ui& ui, const Rect& rect) {
  fill(ui, rect, ui.theme->background, kRadius);
  outline(ui, rect, ui.theme->border, kRadius);
}

void text_at(Ui& ui, Point origin, std::string_view text, const TextStyle& style) {
  const Rect visible = visible_rect();
  if (origin.y + style.size < visible.min.y || origin.y - style.size > visible.max.y) return;
  if (ui.report) ui.report->texts.emplace_back(text);
  std::vector<render::Sprite> sprites;
  if (!ui.glyphs->set_text(sprites, text, style.font, style.size * ui.scale, origin * ui.scale,
                           visible.min.x * ui.scale, visible.max.x * ui.scale)) {
    ui.glyphs_overflowed = true;
  }
  if (sprites.empty()) return;
  const ImU32 color = to_imgui(style.color.a > 0 ? style.color : ui.theme->text);
  const auto count = static_cast<int>(sprites.size());
  constexpr float kTexel = 1.0F / render::GlyphAtlas::kSide;
  ImDrawList& list = canvas();
  list.PushTexture(ImTextureID{ui.glyphs->texture()});
  list.PrimReserve(6 * count, 4 * count);
  for (const auto& [pixels, texels] : sprites) {
    list.PrimRectUV(to_imgui(pixels.min / ui.scale), to_imgui(pixels.max / ui.scale),
                    to_imgui(texels.min * kTexel), to_imgui(texels.max * kTexel), color);
  }
  list.PopTexture();
}

float label(Ui& ui, const Rect& rect, std::string_view text, const TextStyle& style) {
  if (text.empty() || width(rect) < style.size / 4) return 0;
  const std::string shown = shorten_text(text, style.font, style.size, width(rect) + 0.5F);
  const float used = text_width(shown, style.font, style.size);
  const float share = style.align == Align::Left ? 0.0F : style.align == Align::Right ? 1.0F : 0.5F;
  text_at(ui,
          {rect.min.x + (width(rect) - used) * share,
           rect.center().y + font_metrics(style.font, style.size).cap_height / 2},
          shown, style);
  return used;
}

void label_left(Ui& ui, Rect& bar, std::string_view text, const TextStyle& style) {
  cut_left(bar, label(ui, bar, text, style));
}

float line_height(const TextStyle& style) { return std::round(style.size * 1.45F); }

void paragraph(Ui& ui, Rect& area, std::string_view text, const TextStyle& style) {
  for (const std::string_view row : wrap_text(text, style.font, style.size, width(area))) {
    if (height(area) < line_height(style) / 2) return;
    label(ui, cut_top(area, line_height(style)), row, style);
  }
}

float paragraph_height(std::string_view text, float wrap_width, const TextStyle& style) {
  const auto rows = wrap_text(text, style.font, style.size, wrap_width).size();
  return static_cast<float>(rows) * line_height(style);
}

void picture(Ui& ui, Point origin, std::shared_ptr<const DisplayList> list) {
  if (ui.report) report_texts(ui, *list);
  std::size_t number = ui.pictures.size();
  ui.pictures.push_back({origin, std::move(list)});
  canvas().AddCallback([](const ImDrawList*, const ImDrawCmd*) {}, &number, sizeof number);
  canvas().AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(*-no-int-to-ptr)
}

Rect visible_rect() {
  return {to_point(canvas().GetClipRectMin()), to_point(canvas().GetClipRectMax())};
}

}  // namespace gs::ui
