// Writing a file so that it is never left half written. Paths are UTF-8.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gs {

// The message names the file and the cause, and is fit to show.
struct SaveError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Writes beside the file and then renames, so that after a failure the old file is as it was.
void save_file(const std::string& path, std::string_view bytes);

bool path_exists(const std::string& path);
std::string absolute_path(const std::string& path);

}  // namespace gs
