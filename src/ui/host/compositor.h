// Puts a built frame on screen. It keeps the last picture, and draws only the parts that differ.
#pragma once

#include <memory>
#include <vector>

#include "gl/objects.h"
#include "render/damage.h"
#include "ui/kit/ui.h"

struct ImDrawData;

namespace gs::ui {

class Compositor {
 public:
  // Brings the kept picture up to date, and says whether any of it changed. Uses up `data`.
  bool update(ImDrawData& data, const Ui& ui, Point framebuffer_size);

  // Makes the next update draw everything: a texture has changed under the same coordinates.
  void forget() { ++generation_; }

  void copy_to_window() const;

 private:
  void resize(Point size);
  void trace(const ImDrawData& data, const Ui& ui);
  void draw(ImDrawData& data, const Ui& ui, const Rect& part);

  render::Renderer renderer_;
  render::Damage damage_;
  gl::Texture texture_;
  gl::Framebuffer framebuffer_ = gl::make_framebuffer();
  Point size_{};
  std::uint64_t generation_ = 0;

  // Bitmaps are told apart by address, so the last frame's must outlive the tracing of this one.
  std::vector<Picture> last_pictures_;
};

}  // namespace gs::ui
