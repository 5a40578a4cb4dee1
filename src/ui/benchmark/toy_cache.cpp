// The animation of which cache lines random reads touch, in tables of three sizes.
#include <algorithm>
#include <cmath>

#include "ui/benchmark/panel.h"
#include "workspace/benchmark/cache_model.h"

namespace gs::ui::benchmark {
namespace {

using workspace::kToyCacheLines;

constexpr int kReads = 120;
constexpr double kReadsPerSecond = 8;
constexpr int kColumns = 32;
constexpr float kMostPitch = 11;

void show_table(Ui& ui, Rect rect, int times_the_cache, int reads) {
  const int lines = times_the_cache * kToyCacheLines;
  const workspace::ToyCache cache = workspace::toy_cache_after(reads, lines);
  label(ui, cut_top(rect, 22),
        times_the_cache == 1 ? "A table that fits"
                             : std::to_string(times_the_cache) + " times the cache",
        {Font::SansBold, kSmallSize});
  label(ui, cut_top(rect, 20),
        std::to_string(reads - cache.hits) + " of " + std::to_string(reads) + " reads missed",
        {.size = kSmallSize, .color = ui.theme->muted});
  cut_top(rect, 4);
  const float pitch = std::min(std::floor(width(rect) / kColumns), kMostPitch);
  const auto place = [&](int line) {
    const Point corner = rect.min + Point(line % kColumns, line / kColumns) * pitch;
    return Rect{corner, corner + (pitch - 1)};
  };
  for (int line = 0; line < lines; ++line)
    fill(ui, place(line), scene::faded(ui.theme->border, 0.7F));
  for (const int line : cache.held)
    fill(ui, place(line), scene::mix(ui.theme->accent, ui.theme->background, 0.4F));
  if (reads == 0) return;
  // A miss differs in shape as well as in colour.
  const Rect last = inset(place(cache.held.back()), -2, -2);
  fill(ui, last, cache.last_hit ? ui.theme->success.ink : ui.theme->error.ink,
       cache.last_hit ? pitch : 0);
}

}  // namespace

void show_toy_cache(Ui& ui, Rect& area, Panel& panel) {
  Rect head = area;
  heading(ui, area, "Why: the cache lines that are touched");
  head.max.y = area.min.y;
  cut_top(head, 10);
  if (button_right(ui, head, {.label = "Replay", .icon = Icon::Play})) panel.cache_started = ui.now;
  paragraph(
      ui, area,
      "A model, not a measurement. Memory is fetched in lines of 64 bytes, and this toy cache "
      "keeps the 32 used last, shown tinted. A read inside them is a hit (round); any other "
      "is a miss (square), and waits for main memory.",
      {.size = 14, .color = ui.theme->muted});
  cut_top(area, 6);
  Rect tables = cut_top(area, 46 + 12 * kMostPitch + 10);

  // Drawing would take time from a benchmark that is running.
  if (panel.model.progress()) panel.cache_started.reset();
  if (!panel.cache_started && !panel.model.progress() && !ui.reduced_motion)
    panel.cache_started = ui.now;
  const double due =
      panel.cache_started ? (ui.now - *panel.cache_started) * kReadsPerSecond : kReads;
  const int reads = static_cast<int>(std::min<double>(due, kReads));
  if (reads < kReads) redraw_in(ui, 1 / kReadsPerSecond);
  const float third = std::floor(width(tables) / 3);
  for (const int times_the_cache : {1, 3, 12}) {
    Rect rect = cut_left(tables, third);
    cut_right(rect, 16);
    show_table(ui, rect, times_the_cache, reads);
  }
}

}  // namespace gs::ui::benchmark
