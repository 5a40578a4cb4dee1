#include "gl/headless.h"

#include "gl/driver.h"

#ifdef GATHERSCOPE_HAS_EGL

#include <array>
#include <string>
#include <vector>

#include <dlfcn.h>
#include <epoxy/egl.h>

namespace gs::gl {
namespace {

constexpr const char* kRemedy =
    "install your graphics driver, or Mesa (on Debian and Ubuntu: libegl1 libgl1-mesa-dri)";

// Devices come first, since NVIDIA's driver offers nothing else without a display.
std::vector<EGLDisplay> candidate_displays() {
  const auto has = [](const char* name) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, name); };
  std::vector<EGLDisplay> displays;
  if (!has("EGL_EXT_platform_base")) return displays;
  if (has("EGL_EXT_platform_device") &&
      (has("EGL_EXT_device_enumeration") || has("EGL_EXT_device_base"))) {
    // epoxy would look for this in the extensions of a current display, of which there is none.
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (query != nullptr) query(devices.size(), devices.data(), &count);
    for (EGLint k = 0; k < count; ++k) {
      displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[k], nullptr));
    }
  }
  if (has("EGL_MESA_platform_surfaceless")) {
    displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  return displays;
}

// The context is left current. Displays are never terminated: other contexts may share them.
EGLContext open_context(EGLDisplay display, int version) {
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
    return EGL_NO_CONTEXT;
  }
  const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                           EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  eglChooseConfig(display, wanted, &config, 1, &configs);
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                               version / 10,
                               EGL_CONTEXT_MINOR_VERSION,
                               version % 10,
                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                               EGL_NONE};
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes);
  if (context == EGL_NO_CONTEXT ||
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE) {
    return context;
  }
  eglDestroyContext(display, context);
  return EGL_NO_CONTEXT;
}

void close_context(EGLDisplay display, EGLContext context) {
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display, context);
  eglReleaseThread();
}

}  // namespace

HeadlessContext::HeadlessContext(int version) {
  // epoxy aborts the program if it is used with no library to load.
  if (dlopen("libEGL.so.1", RTLD_LAZY) == nullptr) {
    throw DriverError(std::string("the EGL library is missing: ") + kRemedy);
  }
  EGLDisplay software = EGL_NO_DISPLAY;
  for (EGLDisplay display : candidate_displays()) {
    EGLContext context = open_context(display, version);
    if (context == EGL_NO_CONTEXT) continue;
    if (!current_driver().is_software) {
      display_ = display;
      context_ = context;
      return;
    }
    close_context(display, context);
    if (software == EGL_NO_DISPLAY) software = display;
  }
  display_ = software;
  context_ = open_context(software, version);
  if (context_ == EGL_NO_CONTEXT) {
    throw DriverError("no driver offers OpenGL " + std::to_string(version / 10) + "." +
                      std::to_string(version % 10) + " through EGL: " + kRemedy);
  }
}

HeadlessContext::~HeadlessContext() { close_context(display_, context_); }

}  // namespace gs::gl

#else

namespace gs::gl {

HeadlessContext::HeadlessContext(int /*version*/) {
  throw DriverError("OpenGL without a window needs EGL, which this system does not have");
}

HeadlessContext::~HeadlessContext() = default;

}  // namespace gs::gl

#endif
