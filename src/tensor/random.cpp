#include "tensor/random.h"

#include <cmath>
#include <numbers>
#include <random>
#include <utility>

namespace gs {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// The Box-Muller transform, pairing each of the first eight values with one of the last eight.
template <class T>
void make_block_normal(std::span<T> block) {
  constexpr std::size_t kHalf = Generator::kNormalBlock / 2;
  for (std::size_t j = 0; j < kHalf; ++j) {
    const T radius = std::sqrt(-2 * std::log(1 - block[j]));
    const auto angle = static_cast<T>(kTurn * block[j + kHalf]);
    block[j] = radius * std::cos(angle);
    block[j + kHalf] = radius * std::sin(angle);
  }
}

template <class T, class Uniform>
void fill_in_blocks(std::span<T> values, Uniform uniform) {
  constexpr std::size_t kBlock = Generator::kNormalBlock;
  for (T& value : values) value = uniform();
  for (std::size_t first = 0; first + kBlock <= values.size(); first += kBlock) {
    make_block_normal(values.subspan(first, kBlock));
  }
  if (values.size() % kBlock != 0) {
    for (T& value : values.last(kBlock)) value = uniform();
    make_block_normal(values.last(kBlock));
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-random-generator-seed): a script's numbers must repeat.
struct Generator::Engine {
  std::mt19937 twister;
};

Generator::Generator() : engine_(std::make_unique<Engine>()) { seed(0); }
Generator::Generator(Generator&& other) noexcept = default;
Generator& Generator::operator=(Generator&& other) noexcept = default;
Generator::~Generator() = default;

void Generator::seed(std::int64_t seed) {
  engine_->twister.seed(static_cast<std::uint32_t>(seed));
  spare_normal_.reset();
}

std::uint32_t Generator::next32() { return static_cast<std::uint32_t>(engine_->twister()); }

std::uint64_t Generator::next64() {
  const std::uint64_t high = next32();
  return high << 32U | next32();
}

float Generator::uniform_float() { return static_cast<float>(next32() & 0xFFFFFFU) * 0x1p-24F; }

double Generator::uniform_double() {
  return static_cast<double>(next64() & ((std::uint64_t{1} << 53U) - 1)) * 0x1p-53;
}

std::int64_t Generator::integer(std::int64_t low, std::int64_t high) {
  const std::uint64_t range = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  const std::uint64_t draw = range < (std::uint64_t{1} << 28U) ? next32() : next64();
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + draw % range);
}

double Generator::normal() {
  if (spare_normal_) return *std::exchange(spare_normal_, std::nullopt);
  const double angle = kTurn * uniform_double();
  const double radius = std::sqrt(-2 * std::log1p(-uniform_double()));
  spare_normal_ = radius * std::sin(angle);
  return radius * std::cos(angle);
}

void Generator::fill_normal(std::span<float> values) {
  fill_in_blocks(values, [this] { return uniform_float(); });
}

void Generator::fill_normal(std::span<double> values) {
  fill_in_blocks(values, [this] { return uniform_double(); });
}

}  // namespace gs
