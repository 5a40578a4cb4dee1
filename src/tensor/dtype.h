// Element types, and the numbers that they hold.
//
// Float16 and BFloat16 are stored and computed as float, and rounded to their precision on storing.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <variant>

namespace gs {

enum class DType { Bool, UInt8, Int8, Int16, Int32, Int64, Float16, BFloat16, Float32, Float64 };

// One number, as Python has it.
using Scalar = std::variant<bool, std::int64_t, double>;

constexpr bool is_floating(DType dtype) { return dtype >= DType::Float16; }
constexpr bool is_integer(DType dtype) { return dtype != DType::Bool && !is_floating(dtype); }
constexpr bool is_half(DType dtype) { return dtype == DType::Float16 || dtype == DType::BFloat16; }

// Calls `visitor(std::type_identity<T>{})` with the C++ type that stores the dtype.
template <class Visitor>
constexpr decltype(auto) dispatch(DType dtype, Visitor&& visitor) {
  switch (dtype) {
    case DType::Bool: return visitor(std::type_identity<bool>{});
    case DType::UInt8: return visitor(std::type_identity<std::uint8_t>{});
    case DType::Int8: return visitor(std::type_identity<std::int8_t>{});
    case DType::Int16: return visitor(std::type_identity<std::int16_t>{});
    case DType::Int32: return visitor(std::type_identity<std::int32_t>{});
    case DType::Int64: return visitor(std::type_identity<std::int64_t>{});
    case DType::Float64: return visitor(std::type_identity<double>{});
    default: return visitor(std::type_identity<float>{});
  }
}

// Bytes that one stored element takes.
constexpr std::int64_t element_size(DType dtype) {
  return dispatch(dtype, []<class T>(std::type_identity<T>) { return std::int64_t{sizeof(T)}; });
}

// "float32", as in torch.float32.
std::string_view name_of(DType dtype);

// The smallest dtype that holds both, as torch.promote_types has it.
DType promote(DType a, DType b);

// Whether a result of dtype `from` may be written in place into a tensor of dtype `to`.
bool can_cast(DType from, DType to);

// The dtype that torch.tensor gives this number: Bool, Int64 or Float32.
DType default_dtype(const Scalar& value);

double to_double(const Scalar& value);
std::int64_t to_int(const Scalar& value);  // Truncates; nan and huge values give INT64_MIN.
std::int64_t truncate(double value);       // The same for a double.

// The nearest value that a floating dtype holds.
double round_to(DType dtype, double value);

// The value as a tensor of `dtype` holds it. Integers wrap.
Scalar convert(const Scalar& value, DType dtype);

// The same, but raises RuntimeError where PyTorch finds that a Python number does not fit.
Scalar convert_checked(const Scalar& value, DType dtype);

}  // namespace gs
