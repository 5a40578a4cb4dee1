#include "workspace/benchmark/benchmark.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "draw/font.h"
#include "script/run_script.h"
#include "workspace/benchmark/cache_model.h"
#include "workspace/benchmark/report_file.h"

namespace gs::workspace {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

struct SmallBenchmark {
  SmallBenchmark() { benchmark.settings.gpu = false; }

  void run(std::string_view study) {
    benchmark.choose(study);
    benchmark.run();
    REQUIRE(benchmark.progress());
    benchmark.finish();
  }

  Benchmark benchmark{{}, 8 << 20};
};

}  // namespace

TEST_CASE_METHOD(SmallBenchmark,
                 "A step runs at a size that fits, and a new pattern clears its results") {
  benchmark.choose("step");
  CHECK_FALSE(benchmark.can_run());
  const Run traced = script::run_script(
      script::read_source("torch.rand(2, 3).gather(1, torch.tensor([[0, 1], [2, 0]]))"));
  benchmark.set_step(traced.events.back());
  CHECK(benchmark.settings.cells == 1 << 16);
  run("step");
  const bench::Measurement& measurement = benchmark.report()->measurements.at(0);
  CHECK(measurement.demand.cells == 1 << 16);
  CHECK(bench::timed(measurement, bench::Backend::Cpu) != nullptr);
  CHECK_THAT(conclusions(benchmark.study(), *benchmark.report()).at(0), StartsWith("cpu is "));

  benchmark.rescale_step();
  CHECK(benchmark.report() != nullptr);
  benchmark.settings.pattern = bench::Pattern::Blocked;
  benchmark.rescale_step();
  CHECK(benchmark.report() == nullptr);
}

TEST_CASE_METHOD(SmallBenchmark,
                 "A benchmark that would never end is cancelled, and the next one runs") {
  benchmark.set_script("while True:\n    pass");
  benchmark.choose("script");
  benchmark.run();
  while (benchmark.report() == nullptr) benchmark.update();
  benchmark.cancel();
  CHECK_FALSE(benchmark.progress());
  CHECK(benchmark.report()->measurements.empty());
  run("which-dim");
  CHECK(benchmark.report()->verdicts.size() == 2);
}

TEST_CASE_METHOD(SmallBenchmark, "With no back end ticked there is nothing to run") {
  benchmark.settings.loop = benchmark.settings.cpu = false;
  benchmark.run();
  CHECK_FALSE(benchmark.progress());
}

TEST_CASE_METHOD(SmallBenchmark, "Saved results hold every bar, and all words fit the picture") {
  run("whole-rows");
  const Study& study = benchmark.study();
  const bench::Report& report = *benchmark.report();
  const scene::Theme& theme = scene::theme_of(scene::ThemeKind::Light);
  const DisplayList picture = report_picture(study, report, theme);
  std::string words;
  int tuned_bars = 0;
  for (const DisplayItem& item : picture.items) {
    if (const auto* quad = std::get_if<Quad>(&item))
      tuned_bars += quad->fill == theme.accent ? 1 : 0;
    const auto* text = std::get_if<Text>(&item);
    if (text == nullptr) continue;
    words += text->text + " ";
    CHECK(Rect{{}, picture.size}.contains(bounds_of(*text).max));
  }
  CHECK(tuned_bars == 2 * 3 + 1);  // Time and rate for each variant, and the legend.
  CHECK_THAT(words, ContainsSubstring("gather with a repeated index") &&
                        ContainsSubstring("memory ceiling"));
  CHECK_THAT(report_bytes(study, report, ReportFormat::Picture, theme), StartsWith("\x89PNG"));
  CHECK_THAT(report_bytes(study, report, ReportFormat::Csv, theme),
             ContainsSubstring("whole-rows/repeat,cpu,"));
  CHECK_THAT(report_bytes(study, report, ReportFormat::Json, theme),
             ContainsSubstring("In gatherscope's"));
}

TEST_CASE(
    "The toy cache always hits on a table that fits, and otherwise by its share of the table") {
  CHECK(toy_cache_after(500, kToyCacheLines).hits == 500);
  const ToyCache cache = toy_cache_after(2000, 4 * kToyCacheLines);
  CHECK(cache.held.size() == kToyCacheLines);
  CHECK(cache.hits > 420);
  CHECK(cache.hits < 580);
}

}  // namespace gs::workspace
