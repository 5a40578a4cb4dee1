// The options that the window and export share.
#pragma once

#include <string>

#include <glm/vec2.hpp>

#include "app/command.h"
#include "lesson/lesson.h"

namespace gs::app {

Option theme_option(std::string& theme);

// Reads "1280x720". Throws UsageError, as does lesson_named.
glm::ivec2 size_in(const std::string& text, glm::ivec2 least);

const lesson::Lesson& lesson_named(const std::string& id);

}  // namespace gs::app
