#include "trace/event.h"

#include <algorithm>

namespace gs {
namespace {

template <class T>
const T* find_role(const std::vector<T>& items, std::string_view role) {
  const auto found = std::ranges::find(items, role, &T::role);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

const Operand* find_operand(const Event& event, std::string_view role) {
  const Operand* input = find_role(event.inputs, role);
  return input != nullptr ? input : find_role(event.results, role);
}

const Setting* find_setting(const Event& event, std::string_view role) {
  return find_role(event.settings, role);
}

bool is_indexing(const Event& event) {
  const auto* moves = std::get_if<Moves>(&event.detail);
  return event.fault || (moves != nullptr && moves->family != Moves::Family::Copy);
}

std::optional<Cell> via(const Moves& moves, const Cell& position) {
  if (moves.guides.empty()) return std::nullopt;
  if (moves.guides.size() == 1) return cell_of(moves.guides.front(), position);
  const auto first = position.begin() + moves.paired_axis;
  return Cell(first, first + moves.paired_rank);
}

}  // namespace gs
