#include "trace/run.h"

#include <array>

namespace gs {

std::string_view name_of(WarningKind kind) {
  constexpr std::array<std::string_view, 9> kNames = {
      "collision",     "repeat-counted-once", "write-to-copy",  "result-discarded", "partial-read",
      "wrapped-index", "includes-self",       "broadcast-grew", "integer-mask"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace gs
