#include "app/window_command.h"

#include <charconv>
#include <memory>
#include <stdexcept>

#include <fmt/format.h>

#include "app/script_input.h"
#include "lesson/lesson.h"
#include "ui/measure.h"
#include "ui/shell.h"

namespace gs::app {
namespace {

// A quick script is in the very first frame. A slow one does not hold the window up.
constexpr double kFirstRunPatience = 0.2;

struct Arguments {
  ui::Launch launch;
  std::string size;
  std::string theme;
  std::string report_path;
  double seconds = 3;
};

ui::WindowSettings settings_of(const Arguments& arguments) {
  ui::WindowSettings settings{.report_path = arguments.report_path};
  if (arguments.size.empty()) return settings;
  const char* end = arguments.size.data() + arguments.size.size();
  const char* at = std::from_chars(arguments.size.data(), end, settings.width).ptr;
  if (at != end && *at == 'x') at = std::from_chars(at + 1, end, settings.height).ptr;
  if (at != end || settings.width < 640 || settings.height < 400 || settings.width > 8192 ||
      settings.height > 8192) {
    throw UsageError(
        "--size takes a width and a height from 640x400 to 8192x8192, such as 1280x720");
  }
  return settings;
}

Exit with_shell(const Arguments& arguments, const std::function<void(ui::Shell&)>& use) {
  ui::Launch launch = arguments.launch;
  if (!launch.lesson.empty() && lesson::find_lesson(launch.lesson) == nullptr) {
    throw UsageError(
        fmt::format("there is no lesson '{}'; `gatherscope lessons` lists them", launch.lesson));
  }
  launch.has_script = !launch.file.empty();
  const script::Source source = launch.has_script ? load_source(launch.file) : script::Source{};
  if (source.failure) return report(source, {.failure = source.failure});
  if (launch.file == "-") launch.file.clear();
  try {
    ui::Window window(settings_of(arguments));
    workspace::Workspace workspace(window.waker());
    if (launch.has_script) {
      workspace.playground.open(source.text);
    } else {
      workspace::open_welcome(workspace.playground);
    }
    window.set_title(launch.file.substr(launch.file.find_last_of("/\\") + 1));
    ui::Shell shell{window, workspace, launch};
    ui::add_features(shell);
    if (const auto theme = scene::theme_named(arguments.theme))
      workspace.preferences.theme = *theme;
    workspace.playground.finish(kFirstRunPatience);
    use(shell);
  } catch (const ui::NoWindow& error) {
    throw UsageError(error.what());
  }
  return Exit::Done;
}

std::string figure(std::optional<double> value, int digits, std::string_view unit) {
  return value ? fmt::format("{:.{}f} {}", *value, digits, unit) : "not measured on this system";
}

std::string table_of(const ui::WindowFigures& figures) {
  std::string text =
      fmt::format("{:.0f}x{:.0f} on {}\n\n", figures.size.x, figures.size.y, figures.renderer);
  text += "first frame      " + figure(figures.first_frame_ms, 0, "ms") + "\n";
  text += fmt::format("edit to picture  {:.0f} ms (median), {:.0f} ms (slowest)\n", figures.edit_ms,
                      figures.slowest_edit_ms);
  text += "idle             " + figure(figures.idle_cpu_percent, 2, "% of a core") + "\n";
  text += "peak memory      " + figure(figures.peak_megabytes, 0, "MB") + "\n\n";
  text +=
      fmt::format("{:<28}{:>12}{:>10}{:>10}\n", "playing", "cells drawn", "frames/s", "scene ms");
  for (const ui::PlayingFigures& row : figures.playing) {
    text += fmt::format("{:<28}{:>12}{:>10.1f}{:>10.3f}\n", row.script, row.cells_drawn,
                        row.frames_per_second, row.scene_ms);
  }
  return text;
}

Command window_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {.help = "Open the window, on a script or on gather along dim 0 beside dim 1",
          .options = {{"FILE", "A script, transcript or notebook; - reads standard input",
                       &arguments->launch.file},
                      {"--lesson", "Open this lesson; `gatherscope lessons` lists them",
                       &arguments->launch.lesson, "ID"},
                      {"--size", "The window's size", &arguments->size, "WxH"},
                      {.names = "--theme",
                       .help = "The colours",
                       .target = &arguments->theme,
                       .value_name = "T",
                       .choices = {"light", "dark", "high-contrast"}},
                      {"--report-to", "After each frame, write what it shows to this file, as JSON",
                       &arguments->report_path, "PATH"}},
          .run = [arguments] { return with_shell(*arguments, ui::run_shell); }};
}

Command measure_command() {
  const auto arguments = std::make_shared<Arguments>(Arguments{.size = "1920x1080"});
  const auto measure = [arguments](ui::Shell& shell) {
    write_output(table_of(ui::measure_window(shell, arguments->seconds)));
  };
  return {.name = "measure-window",
          .help = "Time the window as it starts, plays, is typed into and rests",
          .options = {{"--size", "The window's size", &arguments->size, "WxH"},
                      {.names = "--seconds",
                       .help = "How long to watch each",
                       .target = &arguments->seconds,
                       .value_name = "S",
                       .least = 0.01,
                       .most = 600}},
          .run = [arguments, measure] { return with_shell(*arguments, measure); }};
}

}  // namespace

void add_window_command(Commands& commands) {
  commands.push_back(window_command());
  commands.push_back(measure_command());
}

}  // namespace gs::app
