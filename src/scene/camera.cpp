#include "scene/camera.h"

#include <algorithm>

#include <glm/common.hpp>

#include "scene/frame.h"
#include "scene/picture/placement.h"

namespace gs::scene {
namespace {

// The windows that a gesture at a point moves.
std::vector<const Placement*> touched(const Frame& frame, Point at) {
  std::vector<const Placement*> all;
  for (const auto& each : frame.placements) {
    if (each->zoom_limit <= 1.01F) continue;
    if (each->slot.window.contains(at)) return {each.get()};
    all.push_back(each.get());
  }
  return all;
}

// The focus that shows a grid of this size with its corner at `origin`, as far as that is possible.
glm::dvec2 focus_for(const Placement& placement, glm::dvec2 origin, glm::dvec2 size) {
  const Rect& window = placement.slot.window;
  const glm::dvec2 half = glm::min(glm::dvec2(window.size()), size) / 2.0;
  return glm::clamp(glm::dvec2(window.center()) - origin, half, size - half) / size;
}

}  // namespace

Camera zoomed(Camera camera, const Frame& frame, Point at, float factor) {
  float limit = 1;
  for (const auto& each : frame.placements) limit = std::max(limit, each->zoom_limit);
  camera.zoom = std::clamp(camera.zoom * factor, 1.0F, limit);
  for (const Placement* each : touched(frame, at)) {
    if (!each->slot.window.contains(at)) continue;
    const glm::dvec2 size = each->slot.extent() * pitch_at(each->slot, camera.zoom);
    const glm::dvec2 held = (glm::dvec2(at) - each->origin) / each->size();
    camera.focus[each->role] = focus_for(*each, glm::dvec2(at) - held * size, size);
  }
  if (camera.zoom == 1) camera.focus.clear();
  return camera;
}

Camera panned(Camera camera, const Frame& frame, Point at, Point delta) {
  for (const Placement* each : touched(frame, at)) {
    camera.focus[each->role] = focus_for(*each, each->origin + glm::dvec2(delta), each->size());
  }
  return camera;
}

Camera orbited(Camera camera, Point delta) {
  constexpr float kRadiansPerPixel = 0.006F;
  camera.yaw = std::clamp(camera.yaw - delta.x * kRadiansPerPixel, -kMostYaw, kMostYaw);
  camera.pitch = std::clamp(camera.pitch + delta.y * kRadiansPerPixel, -kMostPitch, kMostPitch);
  return camera;
}

Camera following(Camera camera) {
  camera.focus.clear();
  camera.slices.clear();
  return camera;
}

}  // namespace gs::scene
