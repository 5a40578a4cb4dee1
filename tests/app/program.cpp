#include "app/program.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>

#include "platform/process.h"

namespace gs::test {

std::string Finished::last_error() const {
  const std::string text = errors.substr(0, errors.find_last_not_of('\n') + 1);
  return text.substr(text.rfind('\n') + 1);
}

Finished run_program(const std::string& arguments, std::string_view input) {
  const auto folder = std::filesystem::temp_directory_path() /
                      ("gatherscope-test-" + std::to_string(std::random_device()()));
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "in", std::ios::binary) << input;
  const std::string command =
      R"(ulimit -v 1500000; exec <"$1/in" >"$1/out" 2>"$1/err"; exec "$0" )" + arguments;
  const int code =
      ChildProcess({"sh", "-c", command, GATHERSCOPE_PROGRAM, folder.string()}).finish();
  const auto contents = [&](const char* name) {
    std::ifstream file(folder / name, std::ios::binary);
    return std::string(std::istreambuf_iterator<char>(file), {});
  };
  Finished finished{code, contents("out"), contents("err")};
  std::filesystem::remove_all(folder);
  return finished;
}

}  // namespace gs::test
