// The stack of a thread: how far it may grow, and running work on a larger one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace gs {

// The lowest address of the calling thread's stack, which grows downwards; 0 if it is not known.
std::uintptr_t stack_bottom();

// Runs `work` on a new thread with a stack of this size, waits for it, and passes on what it
// throws. Where no thread can be had, it runs on the calling one.
void run_with_stack(std::size_t bytes, const std::function<void()>& work);

}  // namespace gs
