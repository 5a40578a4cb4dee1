#include "gpu/masks.h"

#include <algorithm>
#include <numeric>

#include "gpu/grid.h"

namespace gs::gpu {
namespace {

constexpr std::int64_t kTurns = 16;
constexpr std::int64_t kBlock = kGroup * kTurns;

// The mask, and after it the source if there is one.
struct Masked {
  Box whole;
  std::vector<Operand> operands;
};

Masked upload_masked(Device& device, std::initializer_list<const Tensor*> tensors) {
  const Tensor& mask = **tensors.begin();
  const bool flat = std::ranges::all_of(tensors, &Tensor::is_contiguous);
  Masked masked{{flat ? 1 : mask.rank(), {}, {mask.count()}}};
  if (!flat) std::ranges::reverse_copy(mask.shape(), masked.whole.sizes.begin());
  for (const Tensor* tensor : tensors) {
    Walk walk{tensor->bytes(), element_size(tensor->dtype()), {1}};
    if (!flat) std::ranges::reverse_copy(tensor->strides(), walk.steps.begin());
    const Reach reach = reach_in({.steps = walk.steps}, masked.whole);
    masked.operands.push_back(upload_operand(device, walk, masked.whole.rank, reach));
  }
  return masked;
}

void dispatch_box(Device& device, const Masked& masked, const Box& box, bool compresses) {
  const GLuint program = device.use_program("mask.comp", {{"RANK", std::to_string(box.rank)},
                                                          {"TURNS", std::to_string(kTurns)},
                                                          {"COMPRESS", compresses ? "1" : "0"}});
  std::vector<std::int64_t> starts;
  for (const Operand& operand : masked.operands) {
    starts.push_back(window_start(device, operand, reach_in(operand, box).first));
    device.bind_window(static_cast<int>(starts.size()), operand.buffer,
                       starts.back() * operand.width);
  }
  describe_box(program, box, masked.operands, starts);
  device.dispatch((box.cells() + kBlock - 1) / kBlock);
}

// Visits each box in order, with the number of chosen cells in each of its blocks.
void for_each_count(Device& device, const Masked& masked, const Budget& budget,
                    const std::function<void(const Box&, std::vector<std::uint32_t>&)>& visit) {
  const std::int64_t fills_a_window = (device.limits.window_bytes - device.alignment) / 4;
  const std::int64_t cells =
      std::min({device.limits.batch_cells, device.most_groups * kBlock, fills_a_window});
  for_each_box(device, masked.whole, masked.operands, cells, true, [&](const Box& box) {
    budget.check();
    std::vector<std::uint32_t> counts((box.cells() + kBlock - 1) / kBlock);
    device.write_scratch(counts);
    dispatch_box(device, masked, box, false);
    device.read_scratch(counts);
    visit(box, counts);
  });
}

}  // namespace

std::int64_t count_mask(Device& device, const Tensor& mask, Budget& budget) {
  std::int64_t found = 0;
  for_each_count(device, upload_masked(device, {&mask}), budget, [&](const Box&, auto& counts) {
    found = std::accumulate(counts.begin(), counts.end(), found);
  });
  return found;
}

void compress_mask(Device& device, const Tensor& dst, const Tensor& src, const Tensor& mask,
                   Budget& budget) {
  const Masked masked = upload_masked(device, {&mask, &src});
  const Operand out = upload_operand(device, {nullptr, 4, {1}}, 1, {0, dst.count() - 1}, false);
  std::int64_t written = 0;
  for_each_count(device, masked, budget, [&](const Box& box, std::vector<std::uint32_t>& blocks) {
    const std::int64_t found = std::accumulate(blocks.begin(), blocks.end(), std::int64_t{0});
    if (found == 0) return;
    const std::int64_t start = window_start(device, out, written);
    std::exclusive_scan(blocks.begin(), blocks.end(), blocks.begin(),
                        static_cast<std::uint32_t>(written - start));
    device.write_scratch(blocks);
    device.bind_window(3, out.buffer, start * out.width);
    dispatch_box(device, masked, box, true);
    written += found;
  });
  device.read_back(out.buffer, dst.bytes_to_write(), dst.count() * out.width);
}

}  // namespace gs::gpu
