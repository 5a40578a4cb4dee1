// An OpenGL context for a test, with no display.
#pragma once

#include <cstdlib>
#include <memory>

#include <catch2/catch_test_macros.hpp>

#include "gl/driver.h"
#include "gl/headless.h"

namespace gs::test {

// Skips the test where there is none, but in CI, where it fails.
inline std::unique_ptr<gl::HeadlessContext> require_context(int version) {
  try {
    return std::make_unique<gl::HeadlessContext>(version);
  } catch (const gl::DriverError& error) {
    if (std::getenv("CI") != nullptr) FAIL(error.what());
    SKIP(error.what() << "\nsudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri");
  }
  return nullptr;
}

}  // namespace gs::test
