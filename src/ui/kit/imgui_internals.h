// Dear ImGui's internal header, without the thousands of lines of processor intrinsics that it
// includes for one square root. They slow the compiler, and clang-tidy cannot read GCC's.
#pragma once

#define IMGUI_DISABLE_SSE
#include <imgui_internal.h>
