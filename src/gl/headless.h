// An OpenGL context with no window, which needs no display.
#pragma once

namespace gs::gl {

// Current on the thread that makes it for as long as it lives, and destroyed on that thread.
class HeadlessContext {
 public:
  // A core context of at least this version (43 is 4.3), on a graphics card if one has it, else in
  // software. Throws a DriverError that says why there is none.
  explicit HeadlessContext(int version);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace gs::gl
