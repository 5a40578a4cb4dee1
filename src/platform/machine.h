// What this computer has. Whatever cannot be found out is left empty.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gs {

std::string processor_name();

// The bytes of each level of data cache that one core can use, from the first.
std::vector<std::int64_t> cache_sizes();

// The bytes that could be allocated now without swapping, within a container's limit too.
std::optional<std::int64_t> free_memory();

}  // namespace gs
