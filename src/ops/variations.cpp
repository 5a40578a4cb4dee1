#include "ops/variations.h"

#include <algorithm>
#include <array>
#include <string>

#include "cpu/cpu_executor.h"
#include "ops/slices.h"

namespace gs {
namespace {

constexpr std::array<std::string_view, 10> kVaried = {
    "gather",       "scatter",   "scatter_add", "scatter_reduce", "take_along_dim",
    "index_select", "index_add", "index_copy",  "index_fill",     "index_reduce"};

std::string_view base_name(const Event& event) {
  const std::string_view name = event.op;
  return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

const Tensor& operand(const Event& event, std::string_view role) {
  return find_operand(event, role)->tensor;
}

Scalar number_operand(const Event& event, std::string_view role) {
  const Tensor& tensor = operand(event, role);
  return tensor.stored_at(tensor.offset());
}

std::optional<std::string> quoted_setting(const Event& event, std::string_view role) {
  const Setting* setting = find_setting(event, role);
  if (setting == nullptr || !setting->value.starts_with('\'')) return std::nullopt;
  return setting->value.substr(1, setting->value.size() - 2);
}

ops::Reduction reduction_of(const Event& event) {
  const std::string_view name = base_name(event);
  if (name == "scatter_add") return {Combine::Add};
  const auto reduce = quoted_setting(event, "reduce");
  if (!reduce) return {};
  if (name == "scatter") return ops::scatter_reduction(*reduce);
  ops::Reduction reduction = ops::named_reduction(*reduce, name == "scatter_reduce");
  reduction.include_self = find_setting(event, "include_self")->value == "True";
  return reduction;
}

Scalar alpha_of(const Event& event) {
  const std::string& alpha = find_setting(event, "alpha")->value;
  if (alpha == "True" || alpha == "False") return alpha == "True";
  return std::strtod(alpha.c_str(), nullptr);
}

Tensor call_again(Context& context, const Event& event, int dim) {
  constexpr auto kCopy = ops::Mode::Copy;
  const std::string_view name = base_name(event);
  const Tensor& input = operand(event, "input");
  if (name == "take_along_dim")
    return ops::take_along_dim(context, input, operand(event, "indices"), dim);
  const Tensor& index = operand(event, "index");
  if (name == "gather") return ops::gather(context, input, dim, index);
  if (name == "index_select") return ops::index_select(context, input, dim, index);
  if (name == "index_fill") {
    return ops::index_fill(context, kCopy, input, dim, index, number_operand(event, "value"));
  }
  if (find_operand(event, "value") != nullptr) {
    return ops::scatter(context, kCopy, input, dim, index, number_operand(event, "value"),
                        reduction_of(event));
  }
  if (name.starts_with("scatter")) {
    return ops::scatter(context, kCopy, input, dim, index, operand(event, "src"),
                        reduction_of(event));
  }
  const Tensor& source = operand(event, "source");
  if (name == "index_add")
    return ops::index_add(context, kCopy, input, dim, index, source, alpha_of(event));
  if (name == "index_copy") return ops::index_copy(context, kCopy, input, dim, index, source);
  return ops::index_reduce(context, kCopy, input, dim, index, source, reduction_of(event));
}

// Where a place in the script is in the event's own code, if it is inside it.
std::size_t offset_in_code(const Event& event, int line, int column) {
  if (line == event.span.line) return column - event.span.column;
  std::size_t start = 0;
  for (int at = event.span.line; at < line; ++at) start = event.code.find('\n', start) + 1;
  return start + column;
}

void rewrite_dim(Event& event, int dim) {
  Setting& setting = *std::ranges::find(event.settings, "dim", &Setting::role);
  setting.value = std::to_string(dim);
  const std::size_t first = offset_in_code(event, setting.span.line, setting.span.column);
  const std::size_t last = offset_in_code(event, setting.span.end_line, setting.span.end_column);
  // The dim has no text of its own when it came through *args or **kwargs.
  if (first > 0 && first < last && last < event.code.size() && event.code[first - 1] != '*' &&
      event.code[first] != '*') {
    event.code.replace(first, last - first, setting.value);
  } else {
    event.code += "  # with dim=" + setting.value;
  }
}

}  // namespace

std::vector<int> other_dims(const Event& event) {
  const Setting* dim = find_setting(event, "dim");
  const bool has_sparse = std::ranges::any_of(
      event.inputs, [](const Operand& each) { return each.sparse.has_value(); });
  if (dim == nullptr || dim->value == "None" || has_sparse ||
      std::ranges::count(kVaried, base_name(event)) == 0) {
    return {};
  }
  std::vector<int> dims;
  for (int axis = 0; axis < operand(event, "input").rank(); ++axis) {
    if (axis != event.axis) dims.push_back(axis);
  }
  return dims;
}

Event with_dim(const Event& event, int dim) {
  Event other = event;
  other.results.clear();
  other.detail = Compute{};
  other.fault.reset();
  rewrite_dim(other, dim);

  Budget budget;
  // New storages must not be taken for the operands' own.
  for (const Operand& each : event.inputs) budget.skip_storage_ids_to(each.tensor.storage().id);
  CpuExecutor executor;
  Recorder recorder;
  Context context{budget, &executor, &recorder};
  context.call = {.span = event.span, .event = &other, .kept = true};
  try {
    const Tensor result = call_again(context, event, dim);
    const std::string name = event.in_place ? event.inputs.front().name : "";
    other.results.push_back({result.snapshot(), "result", name});
  } catch (const Error& error) {
    if (!other.fault) other.fault = Fault{error};
  }
  return other;
}

}  // namespace gs
