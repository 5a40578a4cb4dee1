#include "cpu/outlet.h"

#include <cstring>

#include "cpu/vectors.h"

namespace gs::cpu {

void Outlet::write(std::byte* dst, const std::byte* src, std::int64_t bytes) {
  if (bytes < 4 * kLine) {
    std::memcpy(claim(dst, bytes), src, bytes);
    return;
  }
  const std::int64_t head = -place_in_line(dst) & (kLine - 1);
  const std::int64_t lines = (bytes - head) / kLine;
  const std::int64_t tail = head + lines * kLine;
  if (head > 0) std::memcpy(claim(dst, head), src, head);
  flush();
  stream_lines(dst + head, src + head, lines);
  if (tail < bytes) std::memcpy(claim(dst + tail, bytes - tail), src + tail, bytes - tail);
}

void Outlet::make_room(std::byte* dst) {
  if (dst == next_) return flush_lines();
  flush();
  begin_ = end_ = place_in_line(dst);
  next_ = dst;
}

void Outlet::flush_lines() {
  if (end_ < kLine) return;
  if (begin_ > 0) {
    std::memcpy(next_ - (end_ - begin_), buffer_ + begin_, kLine - begin_);
    begin_ = kLine;
  }
  const std::int64_t rest = end_ & (kLine - 1);
  stream_lines(next_ - (end_ - begin_), buffer_ + begin_, (end_ - rest - begin_) / kLine);
  if (rest > 0) std::memcpy(buffer_, buffer_ + end_ - rest, kLine);
  begin_ = 0;
  end_ = rest;
}

void Outlet::flush() {
  flush_lines();
  if (end_ > begin_) std::memcpy(next_ - (end_ - begin_), buffer_ + begin_, end_ - begin_);
  begin_ = end_ = 0;
  next_ = nullptr;
}

}  // namespace gs::cpu
