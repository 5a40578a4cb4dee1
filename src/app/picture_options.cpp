#include "app/picture_options.h"

#include <charconv>

#include <fmt/format.h>

namespace gs::app {

Option theme_option(std::string& theme) {
  return {.names = "--theme",
          .help = "The colours",
          .target = &theme,
          .value_name = "T",
          .choices = {"light", "dark", "high-contrast"}};
}

glm::ivec2 size_in(const std::string& text, glm::ivec2 least) {
  constexpr int kMost = 8192;
  glm::ivec2 size{};
  const char* end = text.data() + text.size();
  const char* at = std::from_chars(text.data(), end, size.x).ptr;
  if (at != end && *at == 'x') at = std::from_chars(at + 1, end, size.y).ptr;
  if (at != end || size.x < least.x || size.y < least.y || size.x > kMost || size.y > kMost) {
    throw UsageError(
        fmt::format("--size takes a width and a height from {0}x{1} to {2}x{2}, such as 1280x720",
                    least.x, least.y, kMost));
  }
  return size;
}

const lesson::Lesson& lesson_named(const std::string& id) {
  if (const lesson::Lesson* found = lesson::find_lesson(id)) return *found;
  throw UsageError(fmt::format("there is no lesson '{}'; `gatherscope lessons` lists them", id));
}

}  // namespace gs::app
