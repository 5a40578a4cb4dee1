#include "support/readers.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include <catch2/catch_test_macros.hpp>

#include "platform/paths.h"
#include "platform/process.h"
#include "platform/user_files.h"

namespace gs::test {

bool is_installed(const std::string& program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (path_exists(path_in(folder, program))) return true;
  }
  return false;
}

void require_programs(const std::vector<std::string>& programs) {
  for (const std::string& program : programs) {
    if (is_installed(program)) continue;
    if (std::getenv("CI") != nullptr) FAIL(program << " is missing");
    SKIP(program << " is missing; docs/development.md lists what the tests use");
  }
}

std::string output_of(const std::vector<std::string>& command) {
  require_programs({command[0]});
  ChildProcess process(command);
  std::string output;
  while (const std::optional<std::string> line = process.read_line()) output += *line + "\n";
  INFO(command[0] << " " << command.back());
  REQUIRE(process.finish() == 0);
  return output;
}

std::string contents(const std::string& path) {
  return read_file(path, std::size_t{1} << 30).value_or("");
}

Bitmap picture_in(const std::string& path) {
  const TemporaryFolder folder;
  const std::string kind = file_extension(path);
  const std::string drawn = path_in(folder.path(), "drawn");
  if (kind == ".svg") output_of({"rsvg-convert", "-o", drawn + ".png", path});
  if (kind == ".pdf") output_of({"pdftoppm", "-r", "72", "-png", "-singlefile", path, drawn});
  const std::string raster = kind == ".svg" || kind == ".pdf" ? drawn + ".png" : path;
  output_of(
      {"ffmpeg", "-nostdin", "-i", raster, "-update", "1", "-pix_fmt", "rgb24", drawn + ".ppm"});

  std::istringstream file(contents(drawn + ".ppm"));
  Bitmap bitmap;
  std::string word;
  file >> word >> bitmap.width >> bitmap.height >> word;
  file.get();
  const auto byte = [&] { return static_cast<std::uint8_t>(file.get()); };
  for (int n = 0; n < bitmap.width * bitmap.height; ++n)
    bitmap.pixels.push_back({byte(), byte(), byte(), 255});
  REQUIRE(file.good());
  return bitmap;
}

std::string browse(const std::string& path, const std::vector<std::string>& arguments) {
  const TemporaryFolder profile;
  // Chromium's sandbox does not start as root. No name resolves, so the page is truly offline.
  std::vector<std::string> command = {is_installed("google-chrome") ? "google-chrome" : "chromium",
                                      "--headless",
                                      "--no-sandbox",
                                      "--disable-gpu",
                                      "--hide-scrollbars",
                                      "--disable-background-networking",
                                      "--host-resolver-rules=MAP * ~NOTFOUND",
                                      "--user-data-dir=" + profile.path()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.push_back("file://" + path);
  return output_of(command);
}

int blocks_apart(const Bitmap& one, const Bitmap& other) {
  constexpr int kSide = 6;
  constexpr int kClearly = 32;
  REQUIRE(one.width == other.width);
  REQUIRE(one.height == other.height);
  int apart = 0;
  for (int top = 0; top + kSide <= one.height; top += kSide) {
    for (int left = 0; left + kSide <= one.width; left += kSide) {
      std::array<int, 3> sums{};
      for (int n = 0; n < kSide * kSide; ++n) {
        const int at = (top + n / kSide) * one.width + left + n % kSide;
        sums[0] += one.pixels[at].r - other.pixels[at].r;
        sums[1] += one.pixels[at].g - other.pixels[at].g;
        sums[2] += one.pixels[at].b - other.pixels[at].b;
      }
      const auto is_clear = [](int sum) { return std::abs(sum) > kClearly * kSide * kSide; };
      apart += std::ranges::any_of(sums, is_clear) ? 1 : 0;
    }
  }
  return apart;
}

}  // namespace gs::test
