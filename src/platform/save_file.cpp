#include "platform/save_file.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

namespace gs {
namespace {

namespace fs = std::filesystem;

fs::path from_utf8(const std::string& path) { return std::u8string(path.begin(), path.end()); }

}  // namespace

void save_file(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  // Through a link, the file that it points to is replaced.
  fs::path target = fs::canonical(from_utf8(path), ignored);
  if (target.empty()) target = from_utf8(path);
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    throw SaveError("cannot write " + path + ": it is not a regular file");
  }
  const fs::path draft = fs::path(target) += "." + std::to_string(std::random_device()()) + ".part";
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  std::error_code error;
  if (!file) error.assign(errno != 0 ? errno : EIO, std::generic_category());
  if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  if (!error) fs::rename(draft, target, error);
  if (!error) return;
  fs::remove(draft, ignored);
  throw SaveError("cannot write " + path + ": " + error.message());
}

bool path_exists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(from_utf8(path), ignored);
}

std::string absolute_path(const std::string& path) {
  std::error_code error;
  const std::u8string whole = fs::absolute(from_utf8(path), error).u8string();
  return error ? path : std::string(whole.begin(), whole.end());
}

}  // namespace gs
