// Memory for tensors: aligned to a cache line, and on large pages where that pays.
#pragma once

#include <cstddef>
#include <memory>

namespace gs {

using Pages = std::shared_ptr<std::byte>;

// Uninitialised memory, never null. Throws std::bad_alloc.
Pages allocate_pages(std::size_t bytes);

// Hands memory that has been freed back to the system, where the allocator would keep it.
void release_free_memory();

}  // namespace gs
