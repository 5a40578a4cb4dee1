#include "cpu/masks.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <numeric>
#include <vector>

#include "cpu/combiners.h"
#include "cpu/outlet.h"
#include "cpu/vectors.h"
#include "plan/nest.h"

namespace gs::cpu {
namespace {

constexpr std::int64_t kRunBytes = Outlet::kMostClaimed;

// Reads a tensor's cells in row-major order, in runs that are contiguous even where it is not.
class RunReader {
 public:
  RunReader(const Tensor& tensor, std::int64_t position)
      : tensor_(tensor),
        width_(element_size(tensor.dtype())),
        contiguous_(tensor.is_contiguous()),
        offset_(position) {
    if (contiguous_) return;
    offset_ = 0;
    for (int axis = tensor.rank(); axis-- > 0; position /= tensor.size(axis)) {
      at_[axis] = position % tensor.size(axis);
      offset_ += at_[axis] * tensor.stride(axis);
    }
  }

  // At most kRunBytes, which last until the next call.
  const std::byte* next(std::int64_t count) {
    if (contiguous_) {
      const std::byte* run = tensor_.bytes() + offset_ * width_;
      offset_ += count;
      prefetch_run(run, 4 * kRunBytes, count * width_);
      return run;
    }
    with_width(width_, [&]<class T>(Assign<T>) { collect(reinterpret_cast<T*>(buffer_), count); });
    return buffer_;
  }

  const std::uint8_t* next_flags(std::int64_t count) {
    return reinterpret_cast<const std::uint8_t*>(next(count));
  }

 private:
  template <class T>
  void collect(T* out, std::int64_t count) {
    const int last = tensor_.rank() - 1;
    const std::int64_t step = tensor_.stride(last);
    while (count > 0) {
      const std::int64_t part = std::min(count, tensor_.size(last) - at_[last]);
      const T* cells = tensor_.data<T>() + offset_;
      if (step == 1) {
        std::memcpy(out, cells, part * sizeof(T));
      } else {
        for (std::int64_t k = 0; k < part; ++k) out[k] = cells[k * step];
      }
      out += part;
      count -= part;
      at_[last] += part;
      offset_ += part * step;
      for (int axis = last; axis > 0 && at_[axis] == tensor_.size(axis); --axis) {
        offset_ += tensor_.stride(axis - 1) - at_[axis] * tensor_.stride(axis);
        at_[axis] = 0;
        ++at_[axis - 1];
      }
    }
  }

  const Tensor& tensor_;
  std::int64_t width_;
  bool contiguous_;
  std::int64_t offset_;
  PerAxis at_{};
  alignas(kLine) std::byte buffer_[kRunBytes];
};

std::int64_t count_stretch(const Tensor& mask, std::int64_t begin, std::int64_t count) {
  if (mask.is_contiguous()) return count_flags(mask.data<std::uint8_t>() + begin, count);
  RunReader flags(mask, begin);
  std::int64_t found = 0;
  for (std::int64_t done = 0; done < count; done += kRunBytes) {
    const std::int64_t run = std::min(kRunBytes, count - done);
    found += count_flags(flags.next_flags(run), run);
  }
  return found;
}

void compress_stretch(std::byte* dst, const Tensor& src, const Tensor& mask, std::int64_t begin,
                      std::int64_t count, bool streams) {
  const std::int64_t width = element_size(src.dtype());
  const std::int64_t most = kRunBytes / width;
  RunReader values(src, begin);
  RunReader flags(mask, begin);
  Outlet outlet;
  alignas(kLine) std::byte kept[kRunBytes + kVectorSlack];
  for (std::int64_t done = 0; done < count; done += most) {
    const std::int64_t run = std::min(most, count - done);
    std::byte* out = streams ? outlet.claim(dst, run * width) : kept;
    const std::int64_t found =
        compress_cells(out, values.next(run), flags.next_flags(run), run, width);
    if (streams) {
      outlet.give_back((run - found) * width);
    } else {
      std::memcpy(dst, kept, found * width);
    }
    dst += found * width;
  }
}

}  // namespace

std::int64_t count_mask(const Tensor& mask, Team& team, const CpuTuning& tuning) {
  const std::int64_t cells = mask.count();
  const std::int64_t stretch = 4 * tuning.piece_cells;
  std::atomic<std::int64_t> found = 0;
  team.run((cells - 1) / stretch + 1, [&](std::int64_t number, int) {
    found += count_stretch(mask, number * stretch, std::min(stretch, cells - number * stretch));
    return true;
  });
  return found;
}

Execution compress_mask(const Tensor& dst, const Tensor& src, const Tensor& mask, Team& team,
                        const CpuTuning& tuning) {
  const std::int64_t cells = mask.count();
  const std::int64_t width = element_size(dst.dtype());
  const std::int64_t stretch = 4 * tuning.piece_cells;
  const std::int64_t stretches = (cells - 1) / stretch + 1;
  const auto length = [&](std::int64_t number) {
    return std::min(stretch, cells - number * stretch);
  };
  std::vector<std::int64_t> starts(stretches + 1);
  team.run(stretches, [&](std::int64_t number, int) {
    starts[number + 1] = count_stretch(mask, number * stretch, length(number));
    return true;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  assert(starts.back() == dst.count());

  std::byte* const out = dst.bytes_to_write();
  const bool streams = dst.count() * width >= tuning.stream_bytes;
  team.run(stretches, [&](std::int64_t number, int) {
    if (starts[number] == starts[number + 1]) return true;
    compress_stretch(out + starts[number] * width, src, mask, number * stretch, length(number),
                     streams);
    return true;
  });
  return {streams ? "vector compress, streaming stores" : "vector compress"};
}

}  // namespace gs::cpu
