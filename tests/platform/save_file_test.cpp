#include "platform/save_file.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <set>
#include <thread>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/paths.h"
#include "support/readers.h"

using namespace gs;
using Catch::Matchers::ContainsSubstring;
using test::contents;
namespace fs = std::filesystem;

TEST_CASE("A process that is killed while it saves leaves the old file or the new one") {
  const TemporaryFolder folder;
  const std::string path = path_in(folder.path(), "mes données 数据.py");
  const std::string one(2 << 20, 'a');
  const std::string other(3 << 20, 'b');
  save_file(path, one);
  for (int round = 0; round < 20; ++round) {
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
      for (bool flip = false;; flip = !flip) save_file(path, flip ? one : other);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(3 + round));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    const std::string found = contents(path);
    const bool is_whole = found == one || found == other;
    CHECK(is_whole);
  }
  CHECK(list_folder(folder.path()).size() > 1);  // Some kill did land inside a save.
}

TEST_CASE("A file that is read while it is replaced comes whole") {
  const TemporaryFolder folder;
  const std::string path = path_in(folder.path(), "a.py");
  save_file(path, "short");
  std::atomic<bool> is_done = false;
  std::thread writer([&] {
    for (int n = 0; n < 300; ++n) save_file(path, n % 2 == 0 ? "rather longer" : "short");
    is_done = true;
  });
  std::set<std::string> seen;
  while (!is_done) seen.insert(contents(path));
  writer.join();
  seen.erase("short");
  seen.erase("rather longer");
  CHECK(seen.empty());
}

TEST_CASE("Saving keeps a file's permissions, and goes through a link") {
  const TemporaryFolder folder;
  const std::string path = path_in(folder.path(), "real.py");
  const std::string link = path_in(folder.path(), "link.py");
  save_file(path, "old");
  fs::permissions(path, fs::perms::owner_all);
  fs::create_symlink(path, link);
  save_file(link, "new");
  CHECK(fs::is_symlink(link));
  CHECK(contents(path) == "new");
  CHECK(fs::status(path).permissions() == fs::perms::owner_all);
}

TEST_CASE("What cannot be written is named with its cause, and stays as it was") {
  const TemporaryFolder folder;
  const std::string path = path_in(folder.path(), "kept.py");
  save_file(path, "old");
  fs::permissions(path, fs::perms::owner_read);
  CHECK_THROWS_WITH(save_file(path, "new"), ContainsSubstring("kept.py: it is read-only"));
  CHECK_THROWS_WITH(save_file(folder.path(), "new"), ContainsSubstring("not a regular file"));
  CHECK_THROWS_WITH(save_file(path_in(folder.path(), "no/such.py"), "new"),
                    ContainsSubstring("No such file"));
  CHECK(contents(path) == "old");
  CHECK(list_folder(folder.path()).size() == 1);
}
