// The Benchmark tab, and the button over the stage that leads to it.
#pragma once

namespace gs::ui {

struct Shell;

void add_benchmark(Shell& shell);

}  // namespace gs::ui
