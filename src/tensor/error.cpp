#include "tensor/error.h"

#include <utility>

#include <fmt/format.h>

namespace gs {

Error::Error(ErrorKind error_kind, std::string_view error_type, std::string error_message,
             Blame error_blame)
    : kind(error_kind),
      type(error_type),
      message(std::move(error_message)),
      blame(std::move(error_blame)) {}

void throw_error(ErrorKind kind, std::string_view type, const Blame& blame, fmt::string_view format,
                 fmt::format_args args) {
  throw Error(kind, type, fmt::vformat(format, args), blame);
}

}  // namespace gs
