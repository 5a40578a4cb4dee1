// The benchmark panel's charts. ImPlot draws axes, bars and lines; words are set as elsewhere.
#include <algorithm>
#include <cmath>

#include <implot.h>

#include "bench/wording.h"
#include "draw/font.h"
#include "ui/benchmark/panel.h"
#include "ui/kit/imgui_bridge.h"
#include "workspace/benchmark/bars.h"

namespace gs::ui::benchmark {
namespace {

using workspace::Bar;
using workspace::BarChart;
using workspace::BarGroup;
using workspace::Quantity;

constexpr float kValueSize = 12;
constexpr float kValueRoom = 76;  // Beyond the longest bar.
constexpr float kAxisRoom = 26;
constexpr ImPlotFlags kStill = ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs | ImPlotFlags_NoFrame;

ImVec4 to_floats(Color color) { return ImGui::ColorConvertU32ToFloat4(to_imgui(color)); }

bool begin_plot(Ui& ui, Panel& panel, const char* name, const Rect& rect) {
  if (!panel.plots) panel.plots.reset(ImPlot::CreateContext(), ImPlot::DestroyContext);
  ImPlot::SetCurrentContext(panel.plots.get());
  ImPlotStyle& style = ImPlot::GetStyle();
  style.PlotPadding = style.PlotMinSize = style.MajorTickLen = style.MinorTickLen = {0, 0};
  style.PlotBorderSize = style.MinorAlpha = 0;
  style.Colors[ImPlotCol_PlotBg] = style.Colors[ImPlotCol_PlotBorder] = {0, 0, 0, 0};
  style.Colors[ImPlotCol_AxisGrid] = to_floats(scene::faded(ui.theme->border, 0.7F));
  style.Colors[ImPlotCol_AxisText] = to_floats(ui.theme->muted);
  ImGui::SetCursorScreenPos(to_imgui(rect.min));
  return width(rect) > kValueRoom && ImPlot::BeginPlot(name, to_imgui(rect.size()), kStill);
}

// On a plate of its own, so that no line runs through it.
void tag(Ui& ui, Point left_middle, std::string_view text, Color ink, Color plate) {
  if (text.empty()) return;
  const Rect rect{left_middle - Point(0, 6.5F),
                  left_middle + Point(text_width(text, Font::Sans, kValueSize) + 4, 6.5F)};
  fill(ui, rect, plate, 2);
  label(ui, rect, text, {Font::Sans, kValueSize, ink, Align::Center});
}

void dashed_upright(Ui& ui, float x, float top, float bottom, Color color) {
  for (int dash = 0; dash < static_cast<int>((bottom - top) / 8); ++dash) {
    const float y = top + 8 * static_cast<float>(dash);
    fill(ui, {{x - 0.75F, y}, {x + 0.75F, y + 4}}, color);
  }
}

void legend(Ui& ui, Rect bar, const BarChart& chart, const bench::Machine& machine) {
  for (const bench::Backend backend : chart.legend) {
    fill(ui, centered(cut_left(bar, 10).center(), {10, 10}),
         workspace::color_of(*ui.theme, backend), 2);
    cut_left(bar, 6);
    label_left(ui, bar, bench::label_of(machine, backend), {.size = kSmallSize});
    cut_left(bar, 18);
  }
}

void plot_bar(Ui& ui, const BarChart& chart, const Bar& bar, Quantity quantity) {
  const double value = bar.value(quantity);
  const double middle = bar.middle;
  ImPlot::SetNextFillStyle(to_floats(workspace::color_of(*ui.theme, bar.backend)));
  ImPlot::SetNextLineStyle({0, 0, 0, 0});
  ImPlot::PlotBars("##bar", &value, &middle, 1, chart.thickness, ImPlotBarsFlags_Horizontal);
  if (quantity != Quantity::Time) return;
  const double below = value - bar.timing.lower_quartile;
  const double above = bar.timing.upper_quartile - value;
  ImPlot::SetNextErrorBarStyle(to_floats(scene::faded(ui.theme->text, 0.7F)), chart.thickness / 2,
                               1);
  ImPlot::PlotErrorBars("##spread", &value, &middle, &below, &above, 1,
                        ImPlotErrorBarsFlags_Horizontal);
}

// `plates` are the colours behind the groups.
void plot_bars(Ui& ui, Panel& panel, const Rect& rect, const BarChart& chart, Quantity quantity,
               std::span<const Color> plates) {
  const bool timing = quantity == Quantity::Time;
  if (!begin_plot(ui, panel, timing ? "##time" : "##rate", rect)) return;
  const double limit = chart.longest(quantity) * width(rect) / (width(rect) - kValueRoom);
  ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_NoTickLabels,
                    ImPlotAxisFlags_NoDecorations | ImPlotAxisFlags_Invert);
  ImPlot::SetupAxesLimits(0, limit, 0, chart.height, ImPlotCond_Always);
  for (const BarGroup& group : chart.groups) {
    for (const Bar& bar : group.bars) {
      if (bar.problem.empty()) plot_bar(ui, chart, bar, quantity);
    }
  }
  ImPlot::EndPlot();

  const auto x_of = [&](double value) {
    return rect.min.x + static_cast<float>(value / limit) * width(rect);
  };
  fill(ui, {rect.min, {rect.min.x + 1, rect.max.y}}, ui.theme->border);
  for (float above = rect.min.y - kAxisRoom / 2;
       const workspace::Ceiling& ceiling : chart.ceilings) {
    if (timing) break;
    const float x = x_of(ceiling.rate);
    dashed_upright(ui, x, rect.min.y, rect.max.y, ui.theme->warning.ink);
    const std::string text = ceiling.label + " " + bench::rounded(ceiling.rate);
    const float left = std::max(x - text_width(text, Font::Sans, kValueSize) / 2, rect.min.x + 44);
    tag(ui, {left, above}, text, ui.theme->warning.ink, ui.theme->background);
    above -= 14;
  }
  for (std::size_t k = 0; k < chart.groups.size(); ++k) {
    for (const Bar& bar : chart.groups[k].bars) {
      const float end = x_of(timing ? bar.timing.upper_quartile : bar.rate);
      tag(ui, {end + 4, rect.min.y + bar.middle}, bar.text(quantity),
          bar.is_wrong ? ui.theme->error.ink : ui.theme->text, plates[k]);
    }
  }
}

// Paints a group's label and background, and gives the latter.
Color group_row(Ui& ui, Rect row, float label_width, const BarGroup& group, Panel& panel,
                const bench::Report& report) {
  Color plate = ui.theme->background;
  if (panel.model.study().variants.size() > 1) {
    const Interaction mouse = interact(ui, row, "bars of " + group.label);
    if (mouse.activated) panel.selected = group.measurement;
    if (mouse.hovered || panel.selected == group.measurement) plate = ui.theme->surface;
    fill(ui, row, plate, 5);
    focus_ring(ui, inset(row, 2, 2), mouse, 4);
    const bench::Measurement& measurement = report.measurements[group.measurement];
    if (const bench::Result* tuned = bench::timed(measurement, bench::Backend::Cpu)) {
      tip(ui, row, mouse, "cpu: " + tuned->kernel + ". Click for details below.");
    }
  }
  label(ui, inset(cut_left(row, label_width), 8, 0), group.label, {.size = 14});
  return plate;
}

void plot_series(Ui& ui, const workspace::Study& study, const bench::Report& report,
                 bench::Backend backend) {
  std::vector<double> amounts;
  std::vector<double> times;
  for (std::size_t k = 0; k < report.measurements.size(); ++k) {
    if (const bench::Result* result = bench::timed(report.measurements[k], backend)) {
      amounts.push_back(std::log2(study.variants[k].amount));
      times.push_back(result->timing.median);
    }
  }
  const ImVec4 color = to_floats(workspace::color_of(*ui.theme, backend));
  ImPlot::SetNextLineStyle(color, 2);
  ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, 3.5F, color, 1, color);
  ImPlot::PlotLine("##series", amounts.data(), times.data(), static_cast<int>(times.size()));
}

}  // namespace

void show_bars(Ui& ui, Rect& area, Panel& panel, const bench::Report& report) {
  const BarChart chart = workspace::bar_chart(panel.model.study(), report);
  if (chart.groups.empty()) return;
  float label_width = 100;
  for (const bench::Variant& variant : panel.model.study().variants) {
    label_width = std::max(label_width, std::ceil(text_width(variant.label, Font::Sans, 14)) + 32);
  }
  if (chart.legend.empty()) label_width = 124;
  if (!chart.legend.empty()) legend(ui, inset(cut_top(area, 34), 8, 0), chart, report.machine);
  if (chart.ceilings.size() > 1) cut_top(area, 14);
  Rect titles = cut_top(area, kAxisRoom);
  Rect rect = cut_top(area, chart.height);
  std::vector<Color> plates;
  for (const BarGroup& group : chart.groups) {
    const Rect row{{rect.min.x, rect.min.y + group.top}, {rect.max.x, rect.min.y + group.bottom}};
    plates.push_back(group_row(ui, row, label_width, group, panel, report));
  }
  cut_left(rect, label_width);
  cut_left(titles, label_width);
  const float half = std::floor(width(rect) / 2);
  const TextStyle title{Font::SansBold, kSmallSize, ui.theme->muted};
  label(ui, cut_left(titles, half), "Median time, with its quartiles", title);
  label(ui, titles, "GB/s", title);
  Rect times = cut_left(rect, half);
  cut_right(times, 12);
  plot_bars(ui, panel, times, chart, Quantity::Time, plates);
  plot_bars(ui, panel, rect, chart, Quantity::Rate, plates);
  cut_top(area, 8);
}

void show_sweep(Ui& ui, Rect& area, Panel& panel, const bench::Report& report) {
  const workspace::Study& study = panel.model.study();
  const BarChart chart = workspace::bar_chart(study, report);
  Rect head = cut_top(area, 34);
  label_left(ui, head, "Milliseconds, by " + study.experiment->swept,
             {Font::SansBold, kSmallSize, ui.theme->muted});
  cut_left(head, 24);
  legend(ui, head, chart, report.machine);
  const Rect rect = cut_top(area, 230);
  cut_top(area, 6);
  std::vector<double> ticks;
  std::vector<const char*> labels;
  for (const bench::Variant& variant : study.variants) {
    ticks.push_back(std::log2(variant.amount));
    labels.push_back(variant.label.c_str());
  }
  if (!begin_plot(ui, panel, "##sweep", rect)) return;
  const auto [least, most] = std::ranges::minmax(ticks);
  ImPlot::SetupAxes(nullptr, nullptr, ticks.front() > ticks.back() ? ImPlotAxisFlags_Invert : 0);
  ImPlot::SetupAxesLimits(least - 0.7, most + 0.7, 0, chart.longest(Quantity::Time) * 1.12,
                          ImPlotCond_Always);
  ImPlot::SetupAxisTicks(ImAxis_X1, ticks.data(), static_cast<int>(ticks.size()), labels.data());
  for (const bench::Backend backend : chart.legend) plot_series(ui, study, report, backend);
  const float bottom = ImPlot::GetPlotPos().y + ImPlot::GetPlotSize().y;
  std::vector<float> caches;
  for (const std::int64_t bytes : report.machine.caches) {
    const double place = std::log2(static_cast<double>(bytes));
    if (study.name == bench::kCacheExperiment && place < most + 0.5)
      caches.push_back(ImPlot::PlotToPixels(place, 0).x);
  }
  ImPlot::EndPlot();
  for (std::size_t level = 0; level < caches.size(); ++level) {
    dashed_upright(ui, caches[level], rect.min.y, bottom, ui.theme->warning.ink);
    tag(ui, {caches[level] + 4, rect.min.y + 8},
        "L" + std::to_string(level + 1) + " cache, " +
            bench::size_text(report.machine.caches[level]),
        ui.theme->warning.ink, ui.theme->background);
  }
}

}  // namespace gs::ui::benchmark
