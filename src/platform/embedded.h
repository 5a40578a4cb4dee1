// Files compiled into the program by gatherscope_embed, so that it runs from anywhere.
#pragma once

#include <cassert>
#include <span>
#include <string_view>

namespace gs {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

// The contents of a file that is known to be among `files`.
inline std::string_view embedded_bytes(EmbeddedFiles files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.bytes;
  }
  assert(false && "no such embedded file");
  return {};
}

}  // namespace gs
