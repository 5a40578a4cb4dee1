#include "tensor/dtype.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "tensor/error.h"

namespace gs {
namespace {

constexpr double kLargestFloat16 = 65504;
constexpr double kLargestBFloat16 = 3.3895313892515355e38;

double round_to_half(float value, int digits, int least_exponent, double largest) {
  if (!std::isfinite(value) || value == 0) return value;
  const int unit = std::max(std::ilogb(value), least_exponent) - digits;
  const double rounded = std::ldexp(std::nearbyint(std::ldexp(double{value}, -unit)), unit);
  return std::abs(rounded) > largest ? rounded * std::numeric_limits<double>::infinity() : rounded;
}

bool overflows(const Scalar& value, DType dtype) {
  const double number = to_double(value);
  if (dtype == DType::Bool || dtype == DType::Float64) return false;
  if (is_floating(dtype)) {
    const double largest = dtype == DType::Float16    ? kLargestFloat16
                           : dtype == DType::BFloat16 ? kLargestBFloat16
                                                      : std::numeric_limits<float>::max();
    return std::isfinite(number) && std::abs(number) > largest;
  }
  return dispatch(dtype, [&]<class T>(std::type_identity<T>) {
    const auto highest = static_cast<double>(std::numeric_limits<T>::max());
    // A negative integer may wrap into an unsigned dtype, so that -1 is 255.
    const bool may_wrap = std::is_unsigned_v<T> && !std::holds_alternative<double>(value);
    const double lowest =
        may_wrap ? -highest : static_cast<double>(std::numeric_limits<T>::lowest());
    return !(number >= lowest && number <= highest);
  });
}

}  // namespace

std::string_view name_of(DType dtype) {
  constexpr std::array<std::string_view, 10> kNames = {"bool",    "uint8",  "int8",    "int16",
                                                       "int32",   "int64",  "float16", "bfloat16",
                                                       "float32", "float64"};
  return kNames[static_cast<std::size_t>(dtype)];
}

DType promote(DType a, DType b) {
  const auto [low, high] = std::minmax(a, b);
  if (low == DType::UInt8 && high == DType::Int8) return DType::Int16;
  if (low == DType::Float16 && high == DType::BFloat16) return DType::Float32;
  return high;
}

bool can_cast(DType from, DType to) {
  if (is_floating(from)) return is_floating(to);
  return from == DType::Bool || to != DType::Bool;
}

DType default_dtype(const Scalar& value) {
  constexpr std::array kByAlternative = {DType::Bool, DType::Int64, DType::Float32};
  return kByAlternative[value.index()];
}

double to_double(const Scalar& value) {
  return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

std::int64_t truncate(double value) {
  constexpr double kEnd = 0x1p63;
  return value >= -kEnd && value < kEnd ? static_cast<std::int64_t>(value)
                                        : std::numeric_limits<std::int64_t>::min();
}

std::int64_t to_int(const Scalar& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  return truncate(to_double(value));
}

double round_to(DType dtype, double value) {
  if (dtype == DType::Float64) return value;
  const auto single = static_cast<float>(value);
  if (dtype == DType::Float16) return round_to_half(single, 10, -14, kLargestFloat16);
  if (dtype == DType::BFloat16) return round_to_half(single, 7, -126, kLargestBFloat16);
  return single;
}

Scalar convert(const Scalar& value, DType dtype) {
  if (dtype == DType::Bool) return to_double(value) != 0;
  if (is_floating(dtype)) return round_to(dtype, to_double(value));
  return dispatch(dtype, [&]<class T>(std::type_identity<T>) -> Scalar {
    return static_cast<std::int64_t>(static_cast<T>(to_int(value)));
  });
}

Scalar convert_checked(const Scalar& value, DType dtype) {
  if (overflows(value, dtype)) {
    raise(kRuntimeError, "the number {} does not fit in {}", to_double(value), name_of(dtype));
  }
  return convert(value, dtype);
}

}  // namespace gs
