// What every operation runs in: the budget, the executor, the random numbers and the recorder.
//
// An operation validates, plans and runs. It tells the context what it did, and the context adds
// that to the event of the call in progress, if that call is being kept.
#pragma once

#include <string>

#include "plan/executor.h"
#include "tensor/random.h"
#include "trace/recorder.h"

namespace gs {

// The call that the user wrote and that is running now.
struct CallState {
  Span span;
  Event* event = nullptr;  // Takes the call's detail and fault.
  bool kept = false;       // If false, the event is wanted only should the call fail.
};

struct Context {
  Budget& budget;
  Executor* executor = nullptr;  // Never null; the benchmark changes it between runs.
  Recorder* recorder = nullptr;  // Null when nothing is traced and no warning is looked for.
  Generator generator;
  CallState call;

  Tensor allocate(Shape shape, DType dtype) const {
    return Tensor::uninitialized(budget, std::move(shape), dtype);
  }
  Tensor full(Shape shape, DType dtype, const Scalar& value) const {
    return Tensor::full(budget, std::move(shape), dtype, value);
  }

  // Tells the user, once, of something that gatherscope does differently from PyTorch.
  void note(std::string message) const {
    if (recorder != nullptr) recorder->note(call.span.line, std::move(message));
  }
};

}  // namespace gs
