// Between the UTF-8 paths of the program and the system's own.
#pragma once

#include <filesystem>
#include <string>

namespace gs {

inline std::filesystem::path native_path(const std::string& path) {
  return std::u8string(path.begin(), path.end());
}

inline std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace gs
