// The driver behind the current context, and how its failures are reported.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gs::gl {

// The driver cannot do what was asked. The message is fit to show.
struct DriverError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Driver {
  std::string renderer;  // "llvmpipe (LLVM 15.0.6, 256 bits)"
  int version = 0;       // 33 is OpenGL 3.3.
  bool is_software = false;
};

Driver current_driver();

// Throws if OpenGL has flagged an error since the last check. `doing` is like "uploading a tensor".
void check_errors(std::string_view doing);

}  // namespace gs::gl
