#include "tensor/print.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/ranges.h>

#include "tensor/error.h"

namespace gs {
namespace {

constexpr std::string_view kOpening = "tensor(";
constexpr std::int64_t kMostShown = 1 << 21;  // About as many as fit in the longest string.

// One notation and one width for all the cells of a tensor.
class NumberFormat {
 public:
  NumberFormat(const std::vector<Scalar>& values, DType dtype, const PrintOptions& options)
      : precision_(options.precision) {
    std::vector<Scalar> counted;
    for (const Scalar& value : values) {
      const double number = to_double(value);
      if (!is_floating(dtype) || (std::isfinite(number) && number != 0)) counted.push_back(value);
    }
    if (is_floating(dtype)) choose_notation(counted, options.sci_mode);
    for (const Scalar& value : counted) width_ = std::max(width_, bare(value).size());
  }

  std::int64_t width() const { return static_cast<std::int64_t>(width_); }
  std::string padded(const Scalar& value) const {
    return fmt::format("{:>{}}", bare(value), width_);
  }

 private:
  void choose_notation(const std::vector<Scalar>& counted, std::optional<bool> sci_mode) {
    double least = std::numeric_limits<double>::infinity();
    double most = 0;
    for (const Scalar& value : counted) {
      const double magnitude = std::abs(to_double(value));
      least = std::min(least, magnitude);
      most = std::max(most, magnitude);
      whole_ = whole_ && magnitude == std::ceil(magnitude);
    }
    scientific_ = sci_mode.value_or(most / least > 1000 || most > 1e8 || least < 1e-4);
  }

  std::string bare(const Scalar& value) const {
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "True" : "False";
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
    const double number = std::get<double>(value);
    if (std::isnan(number)) return "nan";
    if (scientific_) return fmt::format("{:.{}e}", number, precision_);
    if (whole_) return fmt::format("{:.0f}{}", number, std::isinf(number) ? "" : ".");
    return fmt::format("{:.{}f}", number, precision_);
  }

  int precision_;
  bool whole_ = true;
  bool scientific_ = false;
  std::size_t width_ = 1;
};

// Writes the nested brackets, taking the shown values in order.
class BodyWriter {
 public:
  BodyWriter(Budget& budget, const Tensor& tensor, const PrintOptions& options)
      : shape_(tensor.shape()),
        line_width_(options.line_width),
        edge_(tensor.count() > options.threshold ? std::optional(options.edge_items)
                                                 : std::nullopt),
        values_(shown_values(budget, tensor, edge_)),
        format_(values_, tensor.dtype(), options) {}

  std::string text(std::int64_t indent) {
    if (count_of(shape_) == 0) return "[]";
    write(0, indent);
    return std::move(text_);
  }

 private:
  void write(std::size_t axis, std::int64_t indent) {
    if (axis == shape_.size()) {
      text_ += format_.padded(values_[next_++]);
      return;
    }
    const std::size_t below = shape_.size() - axis - 1;
    const std::int64_t per_line =
        below > 0 ? 1 : std::max<std::int64_t>(1, (line_width_ - indent) / (format_.width() + 2));
    const std::string line_break =
        "," + std::string(std::max<std::size_t>(below, 1), '\n') + std::string(indent + 1, ' ');
    text_ += '[';
    std::int64_t written = 0;
    for (const std::int64_t position : shown_positions(shape_[axis], edge_)) {
      if (written > 0) text_ += written % per_line == 0 ? line_break : ", ";
      ++written;
      if (position != kGap) {
        write(axis + 1, indent + 1);
      } else {
        text_ += below > 0 || edge_ == 0 ? "..." : " ...";
      }
    }
    text_ += ']';
  }

  Shape shape_;
  std::int64_t line_width_;
  std::optional<std::int64_t> edge_;
  std::vector<Scalar> values_;
  NumberFormat format_;
  std::size_t next_ = 0;
  std::string text_;
};

std::string size_suffix(const Shape& shape) {
  return fmt::format("size=({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

std::string dtype_suffix(DType dtype) { return fmt::format("dtype=torch.{}", name_of(dtype)); }

bool goes_without_saying(DType dtype) {
  return dtype == DType::Float32 || dtype == DType::Int64 || dtype == DType::Bool;
}

std::string close_with(std::string text, const std::vector<std::string>& suffixes,
                       std::int64_t line_width, bool on_new_line) {
  const std::size_t last_break = text.rfind('\n');
  std::size_t column = text.size() + (last_break == std::string::npos ? 2 : 1 - last_break);
  for (const std::string& suffix : suffixes) {
    if (on_new_line || std::cmp_greater(column + suffix.size() + 2, line_width)) {
      text += ",\n" + std::string(kOpening.size(), ' ');
      column = kOpening.size();
    } else {
      text += ", ";
      column += 2;
    }
    text += suffix;
    column += suffix.size();
    on_new_line = false;
  }
  return text + ")";
}

std::string sparse_part(Budget& budget, std::string_view name, const Tensor& tensor,
                        const PrintOptions& options) {
  const std::string opening = fmt::format("{}={}", name, kOpening);
  const auto indent = static_cast<std::int64_t>(kOpening.size() + opening.size());
  const std::string size = tensor.count() == 0 ? ", " + size_suffix(tensor.shape()) : "";
  return opening + BodyWriter(budget, tensor, options).text(indent) + size + ")";
}

}  // namespace

std::vector<std::int64_t> shown_positions(std::int64_t size, std::optional<std::int64_t> edge) {
  const bool cut = edge && size - *edge > *edge;
  if ((cut ? *edge : size) > kMostShown) limit_reached("a tensor is too large to print in full");
  std::vector<std::int64_t> positions;
  for (std::int64_t position = 0; position < size; ++position) {
    if (cut && position == *edge) {
      positions.push_back(kGap);
      position = size - *edge - 1;
    } else {
      positions.push_back(position);
    }
  }
  return positions;
}

std::vector<Scalar> shown_values(Budget& budget, const Tensor& tensor,
                                 std::optional<std::int64_t> edge) {
  if (tensor.count() == 0) return {};
  std::vector<std::vector<std::int64_t>> positions;
  Shape counts;
  for (const std::int64_t size : tensor.shape()) {
    positions.push_back(shown_positions(size, edge));
    std::erase(positions.back(), kGap);
    counts.push_back(std::ssize(positions.back()));
  }
  if (count_of(counts) == 0) return {};
  if (count_of(counts) > kMostShown) limit_reached("a tensor is too large to print in full");
  std::vector<Scalar> values;
  Cell shown(counts.size(), 0);
  Cell cell = shown;
  do {
    for (std::size_t axis = 0; axis < cell.size(); ++axis)
      cell[axis] = positions[axis][shown[axis]];
    values.push_back(tensor.at(cell));
    budget.charge_cells(kMaxRank);
  } while (advance(shown, counts));
  return values;
}

std::string to_text(Budget& budget, const Tensor& tensor, const PrintOptions& options,
                    const std::vector<std::string>& suffixes) {
  const bool empty = tensor.count() == 0;
  std::vector<std::string> all;
  if (empty && tensor.rank() != 1) all.push_back(size_suffix(tensor.shape()));
  if (empty ? tensor.dtype() != DType::Float32 : !goes_without_saying(tensor.dtype())) {
    all.push_back(dtype_suffix(tensor.dtype()));
  }
  all.insert(all.end(), suffixes.begin(), suffixes.end());
  const std::string body = BodyWriter(budget, tensor, options).text(kOpening.size());
  return close_with(std::string(kOpening) + body, all, options.line_width, false);
}

std::string sparse_to_text(Budget& budget, const Tensor& indices, const Tensor& values,
                           const Shape& shape, const PrintOptions& options) {
  std::vector<std::string> suffixes = {size_suffix(shape), fmt::format("nnz={}", values.size(0))};
  if (!goes_without_saying(values.dtype())) suffixes.push_back(dtype_suffix(values.dtype()));
  suffixes.emplace_back("layout=torch.sparse_coo");
  const std::string text =
      fmt::format("{}{},\n{:{}}{}", kOpening, sparse_part(budget, "indices", indices, options), "",
                  kOpening.size(), sparse_part(budget, "values", values, options));
  return close_with(text, suffixes, options.line_width, true);
}

}  // namespace gs
