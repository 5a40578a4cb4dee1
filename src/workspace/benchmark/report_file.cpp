#include "workspace/benchmark/report_file.h"

#include <cmath>

#include "bench/formats.h"
#include "bench/wording.h"
#include "draw/font.h"
#include "publish/png.h"

namespace gs::workspace {
namespace {

constexpr float kWidth = 1100;
constexpr float kMargin = 36;
constexpr float kLabelWidth = 210;
constexpr float kChartWidth = (kWidth - 2 * kMargin - kLabelWidth) / 2;
constexpr float kLongestBar = kChartWidth - 90;

struct Page {
  const scene::Theme& theme;
  DisplayList list;
  float y = kMargin;

  // Gives where the text ends.
  float write(Point left_middle, std::string text, Font font, float size, Color color) {
    const float end = left_middle.x + text_width(text, font, size);
    left_middle.y += font_metrics(font, size).cap_height / 2;
    list.items.emplace_back(Text{left_middle, std::move(text), font, size, color});
    return end;
  }

  void paragraph(std::string_view text, Font font, float size, Color color) {
    for (const std::string_view line : wrap_text(text, font, size, kWidth - 2 * kMargin)) {
      write({kMargin, y + size * 0.75F}, std::string(line), font, size, color);
      y += std::round(size * 1.5F);
    }
  }

  void box(const Rect& rect, Color color) { list.items.emplace_back(Quad{rect, 2, color}); }
};

void draw_legend(Page& page, const BarChart& chart, const bench::Machine& machine) {
  float x = kMargin + kLabelWidth;
  for (const bench::Backend backend : chart.legend) {
    page.box({{x, page.y - 5}, {x + 10, page.y + 5}}, color_of(page.theme, backend));
    x = 20 + page.write({x + 16, page.y}, bench::label_of(machine, backend), Font::Sans, 13,
                        page.theme.text);
  }
  if (!chart.legend.empty()) page.y += 28;
}

void draw_bars(Page& page, const BarChart& chart, Quantity quantity, float left) {
  const scene::Theme& theme = page.theme;
  const auto x_of = [&](double value) {
    return left + kLongestBar * static_cast<float>(value / chart.longest(quantity));
  };
  page.write({left, page.y - 16}, quantity == Quantity::Time ? "Median time" : "GB/s",
             Font::SansBold, 13, theme.muted);
  const float bottom = page.y + chart.height;
  page.list.items.emplace_back(Stroke{{{left, page.y}, {left, bottom}}, 1, theme.border});
  for (float below = bottom + 12; const Ceiling& ceiling : chart.ceilings) {
    if (quantity != Quantity::Rate) break;
    const float x = x_of(ceiling.rate);
    page.list.items.emplace_back(Stroke{{{x, page.y}, {x, bottom}}, 1.5F, theme.warning.ink, 3, 5});
    const std::string text = ceiling.label + ", " + bench::rounded(ceiling.rate);
    page.write({x - text_width(text, Font::Sans, 12) / 2, below}, text, Font::Sans, 12,
               theme.warning.ink);
    below += 16;
  }
  for (const BarGroup& group : chart.groups) {
    for (const Bar& bar : group.bars) {
      const float y = page.y + bar.middle;
      const float end = x_of(bar.value(quantity));
      const float half = chart.thickness / 2;
      if (bar.problem.empty())
        page.box({{left, y - half}, {std::max(end, left + 1), y + half}},
                 color_of(theme, bar.backend));
      const std::string text = bar.text(quantity);
      page.box({{end + 4, y - 6}, {end + 8 + text_width(text, Font::Sans, 12), y + 6}},
               theme.background);
      page.write({end + 6, y}, text, Font::Sans, 12, bar.is_wrong ? theme.error.ink : theme.text);
    }
  }
}

}  // namespace

std::string_view extension_of(ReportFormat format) {
  constexpr std::string_view kExtensions[] = {".csv", ".json", ".png"};
  return kExtensions[static_cast<int>(format)];
}

DisplayList report_picture(const Study& study, const bench::Report& report,
                           const scene::Theme& theme) {
  Page page{theme, {.background = theme.background}};
  page.paragraph(study.title, Font::SansBold, 22, theme.text);
  page.paragraph(study.about, Font::Sans, 15, theme.muted);
  page.y += 8;
  if (study.variants.size() == 1 && !report.measurements.empty()) {
    page.paragraph(report.measurements[0].title, Font::Sans, 15, theme.text);
    page.paragraph(report.measurements[0].statement.substr(0, 400), Font::Mono, 14, theme.text);
  }
  for (const std::string& sentence : conclusions(study, report)) {
    page.paragraph(sentence, Font::Sans, 15, theme.text);
  }
  page.y += 28;
  const BarChart chart = bar_chart(study, report);
  draw_legend(page, chart, report.machine);
  page.y += 16;
  for (const BarGroup& group : chart.groups) {
    page.write({kMargin, page.y + (group.top + group.bottom) / 2},
               shorten_text(group.label, Font::Sans, 14, kLabelWidth - 8), Font::Sans, 14,
               theme.text);
  }
  draw_bars(page, chart, Quantity::Time, kMargin + kLabelWidth);
  draw_bars(page, chart, Quantity::Rate, kMargin + kLabelWidth + kChartWidth);
  page.y += chart.height + 48;
  for (const std::string& line : bench::describe(report.machine)) {
    page.paragraph(line, Font::Sans, 13, theme.muted);
  }
  page.list.size = {kWidth, page.y + kMargin};
  return std::move(page.list);
}

std::string report_bytes(const Study& study, const bench::Report& report, ReportFormat format,
                         const scene::Theme& theme) {
  switch (format) {
    case ReportFormat::Csv: return bench::to_csv(report);
    case ReportFormat::Json: return bench::to_json(report);
    default: return publish::to_png(report_picture(study, report, theme), 2);
  }
}

}  // namespace gs::workspace
