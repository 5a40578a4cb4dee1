#include "platform/user_files.h"

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

namespace gs {
namespace {

namespace fs = std::filesystem;

fs::path from_utf8(const std::string& path) { return std::u8string(path.begin(), path.end()); }

// Empty unless the variable names an absolute path.
std::string folder_in(const char* variable, const char* rest) {
  const char* value = std::getenv(variable);
  if (value == nullptr || !fs::path(value).is_absolute()) return "";
  const std::u8string path = (fs::path(value) / rest).u8string();
  return {path.begin(), path.end()};
}

// Says false if somebody else has the lock.
bool try_lock(const std::string& path, int& descriptor) {
#ifdef _WIN32
  return _wsopen_s(&descriptor, from_utf8(path).c_str(), _O_CREAT | _O_RDWR, _SH_DENYRW,
                   _S_IREAD | _S_IWRITE) != EACCES;
#else
  if (descriptor < 0) descriptor = open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
  return descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
#endif
}

}  // namespace

std::string data_folder() {
#if defined(_WIN32)
  return folder_in("APPDATA", "gatherscope");
#elif defined(__APPLE__)
  return folder_in("HOME", "Library/Application Support/gatherscope");
#else
  const std::string chosen = folder_in("XDG_DATA_HOME", "gatherscope");
  return chosen.empty() ? folder_in("HOME", ".local/share/gatherscope") : chosen;
#endif
}

void make_folder(const std::string& path) {
  std::error_code ignored;
  fs::create_directories(from_utf8(path), ignored);
}

std::optional<std::string> read_file(const std::string& path, std::size_t most_bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(from_utf8(path), error);
  if (error || size > most_bytes) return std::nullopt;
  std::string bytes(size, '\0');
  std::ifstream file(from_utf8(path), std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes))) return std::nullopt;
  return bytes;
}

std::optional<std::string> set_aside(const std::string& path) {
  std::error_code error;
  std::string name = path + ".damaged";
  for (int n = 2; fs::exists(from_utf8(name), error); ++n) {
    name = path + ".damaged-" + std::to_string(n);
  }
  fs::rename(from_utf8(path), from_utf8(name), error);
  return error ? std::nullopt : std::optional(name);
}

FileLock::FileLock(const std::string& path) {
  for (int tries = 0; tries < 200 && !try_lock(path, descriptor_); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
#ifdef _WIN32
  _close(descriptor_);
#else
  close(descriptor_);
#endif
}

}  // namespace gs
