#include "platform/save_file.h"

#include <cerrno>
#include <cstdio>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "platform/native_path.h"

namespace gs {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
std::FILE* create(const fs::path& path) { return _wfopen(path.c_str(), L"wbx"); }
bool reach_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
#else
std::FILE* create(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }
// Some network and virtual file systems cannot be asked to.
bool reach_disk(std::FILE* file) {
  return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}
#endif

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::error_code write_new(const fs::path& path, std::string_view bytes, fs::file_status like) {
  std::FILE* file = create(path);
  if (file == nullptr) return last_error();
  std::error_code ignored;
  if (fs::exists(like)) fs::permissions(path, like.permissions(), ignored);
  const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1;
  std::error_code error;
  if (!written || std::fflush(file) != 0 || !reach_disk(file)) error = last_error();
  if (std::fclose(file) != 0 && !error) error = last_error();
  return error;
}

}  // namespace

void save_file(const std::string& path, std::string_view bytes) {
  const auto failure = [&](const std::string& cause) {
    return SaveError("cannot write " + path + ": " + cause);
  };
  std::error_code ignored;
  // Through a link, the file that it points to is replaced.
  fs::path target = fs::canonical(native_path(path), ignored);
  if (target.empty()) target = native_path(path);
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) throw failure("it is not a regular file");
  constexpr fs::perms kWriting =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((old.permissions() & kWriting) == fs::perms::none) throw failure("it is read-only");

  const fs::path draft =
      target.parent_path() / (".gatherscope-" + std::to_string(std::random_device()()) + ".part");
  std::error_code error = write_new(draft, bytes, old);
  if (!error) fs::rename(draft, target, error);
  if (!error) return;
  fs::remove(draft, ignored);
  throw failure(error.message());
}

}  // namespace gs
