// Asking for memory before it is needed.
#pragma once

#include <cstdint>

#ifdef _MSC_VER
#include <hwy/cache_control.h>
#endif

namespace gs::cpu {

inline constexpr std::int64_t kLine = 64;  // Bytes in a cache line.

inline std::int64_t place_in_line(const void* pointer) {
  return static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(pointer) % kLine);
}

// Only a hint, which cannot fault: the address may be anywhere, so it is computed as an integer.
inline void prefetch(const void* base, std::uint64_t bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* line = reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(base) + bytes);
#ifdef _MSC_VER
  hwy::Prefetch(line);
#else
  // Into the second-level cache, which can wait for over twice as many lines as the first.
  __builtin_prefetch(line, 0, 1);
  // Without an effect, GCC deletes a loop or a function that does nothing but prefetch.
  asm volatile("");
#endif
}

// Every line that holds one of `length` bytes, starting `bytes` after `base`.
inline void prefetch_run(const void* base, std::int64_t bytes, std::int64_t length) {
  const std::int64_t before = (place_in_line(base) + bytes) & (kLine - 1);
  for (std::int64_t at = -before; at < length; at += kLine) prefetch(base, bytes + at);
}

}  // namespace gs::cpu
