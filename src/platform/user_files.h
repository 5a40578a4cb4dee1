// The user's own files: where the program keeps them, reading one, and taking turns at one.
//
// Paths are UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace gs {

// The system's usual place for this program's data, which need not exist. Empty if there is none.
std::string data_folder();

// With its parents. A failure shows when something is saved there.
void make_folder(const std::string& path);

// Nothing, unless it is a regular file of at most `most_bytes` that can be read.
std::optional<std::string> read_file(const std::string& path, std::size_t most_bytes);

// Renames a file to PATH.damaged, or PATH.damaged-2 and so on, and gives the name if that worked.
std::optional<std::string> set_aside(const std::string& path);

// While one lives, no other holds the same path, in any process. It waits a second at most, and
// then goes on without the lock, so that a stopped process cannot freeze this one.
class FileLock {
 public:
  explicit FileLock(const std::string& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_ = -1;
};

}  // namespace gs
