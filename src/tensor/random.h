// PyTorch's CPU random numbers, draw for draw.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace gs {

class Generator {
 public:
  Generator();  // As after torch.manual_seed(0).
  Generator(Generator&& other) noexcept;
  Generator& operator=(Generator&& other) noexcept;
  ~Generator();

  void seed(std::int64_t seed);

  std::uint32_t next32();
  std::uint64_t next64();
  float uniform_float();    // In [0, 1).
  double uniform_double();  // In [0, 1).
  std::int64_t integer(std::int64_t low, std::int64_t high);
  double normal();

  // PyTorch fills 16 or more contiguous cells in blocks, with other numbers than normal() gives.
  static constexpr std::size_t kNormalBlock = 16;
  void fill_normal(std::span<float> values);
  void fill_normal(std::span<double> values);

 private:
  struct Engine;  // Keeps <random> out of every file that includes this one.
  std::unique_ptr<Engine> engine_;
  std::optional<double> spare_normal_;
};

}  // namespace gs
