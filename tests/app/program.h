// Runs the built program as a user would from a shell, with at most 1.5 GB of address space.
#pragma once

#include <string>
#include <string_view>

namespace gs::test {

struct Finished {
  int code = 0;
  std::string output;
  std::string errors;

  std::string last_error() const;
};

// `arguments` is read by the shell, which runs `setup` first.
Finished run_program(const std::string& arguments, std::string_view input = "",
                     const std::string& setup = "");

}  // namespace gs::test
