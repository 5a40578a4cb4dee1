#include "workspace/workspace.h"

#include <algorithm>
#include <cmath>

namespace gs::workspace {
namespace {

constexpr const char* kWelcome = R"(# Edit this, or paste your own code.
x = torch.tensor([[10, 11, 12],
                  [20, 21, 22],
                  [30, 31, 32]])
index = torch.tensor([[2, 0, 1],
                      [0, 2, 2]])

a = x.gather(0, index)  # picks rows
b = x.gather(1, index)  # picks columns
print(a)
print(b)
)";

}  // namespace

void open_welcome(Document& document) {
  document.open(kWelcome, {.line = 8, .compared_line = 9, .arrival = Arrival::FirstStop});
}

void step_text_scale(Preferences& preferences, int direction) {
  constexpr float kStep = 0.125F;
  const float steps = std::round(preferences.text_scale / kStep) + static_cast<float>(direction);
  preferences.text_scale = std::clamp(steps * kStep, 0.75F, 2.0F);
}

}  // namespace gs::workspace
