// Writes a large result past the caches, so that its lines are never read in just to be replaced.
//
// That only works on whole lines, so cells collect in a buffer while they follow one another.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cpu/cache.h"

namespace gs::cpu {

class Outlet {
 public:
  static constexpr std::int64_t kMostClaimed = 512;  // Bytes.

  Outlet() {}  // NOLINT(modernize-use-equals-default): the buffer must never be zeroed.
  Outlet(const Outlet&) = delete;
  Outlet& operator=(const Outlet&) = delete;
  ~Outlet() { flush(); }

  // Where to put bytes that are meant for `dst`. All of them must then be written, or given back.
  std::byte* claim(std::byte* dst, std::int64_t bytes) {
    if (dst != next_ || end_ >= kFull) make_room(dst);
    next_ += bytes;
    end_ += bytes;
    return buffer_ + end_ - bytes;
  }

  // The last bytes claimed were not written after all.
  void give_back(std::int64_t bytes) {
    next_ -= bytes;
    end_ -= bytes;
  }

  void write(std::byte* dst, const std::byte* src, std::int64_t bytes);

 private:
  static constexpr std::int64_t kFull = 512;

  void make_room(std::byte* dst);
  void flush_lines();
  void flush();

  // A byte has the same place in its line here as at the destination.
  alignas(kLine) std::byte buffer_[kFull + kMostClaimed + kLine];
  std::int64_t begin_ = 0;
  std::int64_t end_ = 0;
  std::byte* next_ = nullptr;  // Where the byte at `end_` would go.
};

}  // namespace gs::cpu
