#include "bench/full_scale.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gs::bench {
namespace {

// A size of 1 stays, and every other becomes `side`.
Shape grown(Shape shape, std::int64_t side) {
  for (std::int64_t& size : shape) size = size == 1 ? 1 : side;
  return shape;
}

// The side at which a tensor of this shape has about so many cells.
std::int64_t side_for(const Shape& shape, std::int64_t cells) {
  const auto growing = std::ranges::count_if(shape, [](auto size) { return size != 1; });
  const double root = 1 / static_cast<double>(std::max<std::int64_t>(growing, 1));
  return std::max<std::int64_t>(std::llround(std::pow(static_cast<double>(cells), root)), 2);
}

std::string tuple(const Shape& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

const char* reduction_name(const Moves& moves) {
  constexpr const char* kNames[] = {"", "sum", "prod", "amin", "amax"};
  return moves.mean ? "mean" : kNames[static_cast<int>(moves.moves.front().combine)];
}

bool has_lookup(const Access& access) {
  return std::ranges::any_of(
      access.rules, [](const AxisRule& rule) { return std::holds_alternative<Lookup>(rule); });
}

class Writer {
 public:
  Writer(const Event& event, const Moves& moves, std::int64_t cells, Pattern pattern)
      : event_(event),
        moves_(moves),
        move_(moves.moves.front()),
        writes_(has_lookup(move_.dst)),
        table_(writes_ ? move_.dst : move_.src),
        cells_(cells),
        pattern_(pattern) {}

  std::optional<std::string> script() {
    using Family = Moves::Family;
    if (!has_lookup(table_)) return std::nullopt;
    switch (moves_.family) {
      case Family::Along: along(); break;
      case Family::Slices: slices(); break;
      case Family::Flat: flat(); break;
      case Family::Subscript: subscript(); break;
      case Family::Mask: mask(); break;
      case Family::Copy: return std::nullopt;
    }
    return text_;
  }

 private:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text_ += fmt::format(format, std::forward<Args>(args)...) + "\n";
  }

  void values(std::string_view name, const Shape& shape) {
    line("{} = torch.rand({})", name,
         shape.empty() ? "()" : fmt::to_string(fmt::join(shape, ", ")));
  }

  // Positions below `size`, which in order ascend along `axis`.
  void index(std::string_view name, const Shape& shape, int axis, std::int64_t size) {
    if (pattern_ == Pattern::Random || shape.empty()) {
      return line("{} = torch.randint({}, {})", name, size, tuple(shape));
    }
    if (pattern_ == Pattern::FewHot) {
      const std::int64_t hot = std::min<std::int64_t>(size, 8);
      return line("{} = torch.randint({}, {}) * {}", name, hot, tuple(shape), size / hot);
    }
    Shape along_axis(shape.size(), 1);
    along_axis[axis] = shape[axis];
    line("{} = (torch.arange({}) * {} // {}).view{}", name, shape[axis], size, shape[axis],
         tuple(along_axis));
    if (pattern_ == Pattern::Blocked) {
      line("{0} = ({0} // 64 * 64 + torch.randint(64, {1})) % {2}", name, tuple(shape), size);
    } else if (along_axis != shape) {
      line("{0} = {0}.expand{1}.contiguous()", name, tuple(shape));
    }
  }

  // A call of a method that has an in-place form, in the form that the user chose.
  void write(std::string_view method, const std::string& arguments) {
    line("{}x.{}{}({})", event_.in_place ? "" : "out = ", method, event_.in_place ? "_" : "",
         arguments);
  }

  std::string reduction_arguments() const {
    return fmt::format("'{}'{}", reduction_name(moves_),
                       moves_.include_self ? "" : ", include_self=False");
  }

  bool is_plain(Combine combine) const {
    return move_.combine == combine && !moves_.mean && moves_.include_self;
  }

  bool fills() const { return move_.src.tensor.rank() == 0 && is_plain(Combine::Assign); }

  int looked_up_axis() const {
    int axis = 0;
    while (!std::holds_alternative<Lookup>(table_.rules[axis])) ++axis;
    return axis;
  }

  // The table's shape, in which an axis that is looked up always grows.
  Shape table_shape() const {
    Shape shape = table_.tensor.shape();
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      if (std::holds_alternative<Lookup>(table_.rules[axis])) shape[axis] = 2;
    }
    return grown(shape, side_for(shape, cells_));
  }

  void along() {
    const int axis = looked_up_axis();
    const Tensor& original = std::get<Lookup>(table_.rules[axis]).index;
    Shape table = table_shape();
    Shape domain = table;
    Shape stored = table;
    for (int each = 0; each < std::min<int>(original.rank(), table_.tensor.rank()); ++each) {
      if (move_.domain[each] == 1) domain[each] = 1;
      stored[each] = original.size(each) == 1 || original.stride(each) == 0 ? 1 : domain[each];
    }
    values("x", table);
    index("index", stored, axis, table[axis]);
    if (stored != domain) line("index = index.expand{}", tuple(domain));
    if (!writes_) {
      const bool gathers = event_.op != "take_along_dim";
      line("out = torch.zeros{}", tuple(domain));
      if (gathers) return line("torch.gather(x, {}, index, out=out)", axis);
      return line("torch.take_along_dim(x, index, {}, out=out)", axis);
    }
    if (fills()) return write("scatter", fmt::format("{}, index, 1.0", axis));
    values("src", domain);
    const std::string arguments = fmt::format("{}, index, src", axis);
    if (is_plain(Combine::Assign)) return write("scatter", arguments);
    if (is_plain(Combine::Add)) return write("scatter_add", arguments);
    write("scatter_reduce", arguments + ", " + reduction_arguments());
  }

  void slices() {
    const int axis = looked_up_axis();
    const Shape table = table_shape();
    values("x", table);
    index("index", {table[axis]}, 0, table[axis]);
    if (!writes_) {
      line("out = torch.zeros{}", tuple(table));
      return line("torch.index_select(x, {}, index, out=out)", axis);
    }
    if (fills()) return write("index_fill", fmt::format("{}, index, 1.0", axis));
    values("source", table);
    const std::string arguments = fmt::format("{}, index, source", axis);
    if (is_plain(Combine::Assign)) return write("index_copy", arguments);
    if (is_plain(Combine::Add)) return write("index_add", arguments);
    write("index_reduce", arguments + ", " + reduction_arguments());
  }

  void flat() {
    const Shape table = table_shape();
    values("x", table);
    index("index", {count_of(table)}, 0, count_of(table));
    if (!writes_) return line("out = torch.take(x, index)");
    values("source", {count_of(table)});
    write("put", is_plain(Combine::Add) ? "index, source, accumulate=True" : "index, source");
  }

  void subscript() {
    const Shape table = table_shape();
    values("x", table);
    std::int64_t sliced = 1;
    Shape paired;
    for (std::size_t axis = 0; axis < table.size(); ++axis) {
      const auto* lookup = std::get_if<Lookup>(&table_.rules[axis]);
      if (lookup != nullptr) paired = broadcast(paired, lookup->index.shape()).value_or(paired);
      if (std::holds_alternative<Loop>(table_.rules[axis])) sliced *= table[axis];
    }
    const std::int64_t side = side_for(paired, cells_ / sliced);
    std::vector<std::string> items;
    bool all_looked_up = true;
    for (std::size_t axis = 0; axis < table.size(); ++axis) {
      const auto* lookup = std::get_if<Lookup>(&table_.rules[axis]);
      if (lookup == nullptr) {
        items.emplace_back(std::holds_alternative<Loop>(table_.rules[axis]) ? ":" : "0");
        continue;
      }
      all_looked_up =
          all_looked_up && std::ranges::count(items, ":") + std::ranges::count(items, "0") == 0;
      items.push_back(fmt::format("index{}", axis));
      const Shape shape = count_of(paired) == 1 ? Shape{side} : grown(lookup->index.shape(), side);
      const auto longest = static_cast<int>(std::ranges::max_element(shape) - shape.begin());
      index(items.back(), shape, longest, table[axis]);
    }
    while (items.back() == ":") items.pop_back();
    const std::string place = fmt::format("x[{}]", fmt::join(items, ", "));
    if (!writes_) return line("out = {}", place);
    if (fills()) return line("{} = 1.0", place);
    line("values = torch.rand({}.shape)", place);
    if (!is_plain(Combine::Add) || !all_looked_up) return line("{} = values", place);
    write("index_put", fmt::format("({},), values, accumulate=True", fmt::join(items, ", ")));
  }

  void mask() {
    const Shape& original = table_.tensor.shape();
    const Shape table =
        grown(Shape(original.size(), 2), side_for(Shape(original.size(), 2), cells_));
    // x[mask] with a mask of lower rank picks whole slices.
    const bool subscripts = event_.op.starts_with("__");
    Shape covered = table;
    if (subscripts)
      covered.resize(std::clamp<std::size_t>(moves_.guides.front().tensor.rank(), 1, table.size()));
    values("x", table);
    const std::string order =
        fmt::format("torch.arange({}).view{}", count_of(covered), tuple(covered));
    switch (pattern_) {
      case Pattern::InOrder: line("mask = {} < {}", order, count_of(covered) / 2); break;
      case Pattern::Blocked: line("mask = {} // 64 % 2 == 0", order); break;
      case Pattern::Random: line("mask = torch.rand{} < 0.5", tuple(covered)); break;
      case Pattern::FewHot: line("mask = torch.rand{} < 0.01", tuple(covered)); break;
    }
    if (!writes_) return line("out = {}", subscripts ? "x[mask]" : "torch.masked_select(x, mask)");
    if (fills()) return subscripts ? line("x[mask] = 1.0") : write("masked_fill", "mask, 1.0");
    line("source = torch.rand(x[mask].shape)");
    subscripts ? line("x[mask] = source") : write("masked_scatter", "mask, source");
  }

  const Event& event_;
  const Moves& moves_;
  const Move& move_;
  bool writes_;
  const Access& table_;  // The side that is looked up.
  std::int64_t cells_;
  Pattern pattern_;
  std::string text_;
};

}  // namespace

std::string_view name_of(Pattern pattern) {
  constexpr std::string_view kNames[] = {"in order", "blocked", "random", "few hot targets"};
  return kNames[static_cast<int>(pattern)];
}

std::optional<Workload> at_full_scale(const Event& event, std::int64_t cells, Pattern pattern) {
  const auto* moves = std::get_if<Moves>(&event.detail);
  if (moves == nullptr || moves->moves.empty() || event.fault) return std::nullopt;
  const std::optional<std::string> code = Writer(event, *moves, cells, pattern).script();
  if (!code) return std::nullopt;
  return Workload{fmt::format("line-{}", event.span.line),
                  fmt::format("# Line {} at full scale: {}.\nimport torch\n\n{}", event.span.line,
                              name_of(pattern), *code)};
}

}  // namespace gs::bench
