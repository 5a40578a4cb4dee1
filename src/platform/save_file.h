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

// Writes beside the file, waits for the disk, and then renames. After a failure, a kill or a power
// cut the file is wholly old or wholly new.
void save_file(const std::string& path, std::string_view bytes);

}  // namespace gs
