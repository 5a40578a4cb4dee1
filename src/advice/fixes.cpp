#include "advice/fixes.h"

#include <algorithm>
#include <chrono>

#include "advice/candidates.h"

namespace gs::advice {
namespace {

constexpr std::size_t kMostFixes = 3;

// An edit inside a call leaves its start where it was.
bool starts_together(const Span& a, const Span& b) {
  return a.line == b.line && a.column == b.column;
}

// Whether the call succeeded every time that it was reached, and without a new warning.
bool mends(const Run& before, const Run& after, const Event& failed) {
  const auto is_call = [&](const Event& event) {
    return event.op == failed.op && starts_together(event.span, failed.span);
  };
  const auto is_new = [&](const Warning& warning) {
    return starts_together(warning.span, failed.span) &&
           std::ranges::none_of(before.warnings, [&](const Warning& old) {
             return old.kind == warning.kind && starts_together(old.span, warning.span);
           });
  };
  const bool reached = std::ranges::any_of(after.events, [&](const Event& event) {
    return is_call(event) && event.serial >= failed.serial;
  });
  const bool fails = std::ranges::any_of(
      after.events, [&](const Event& event) { return is_call(event) && event.fault; });
  const bool ends_inside = after.failure && starts_together(after.failure->span, failed.span);
  return reached && !fails && !ends_inside && std::ranges::none_of(after.warnings, is_new);
}

}  // namespace

std::vector<Fix> fixes_for(const script::Source& source, const Run& run, const Event& event,
                           const script::RunOptions& options) {
  if (!event.fault) return {};
  script::RunOptions trial = options;
  trial.trace.reveal = {event.serial};
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::duration<double>(options.limits.seconds);
  std::vector<Fix> whole;    // The script then runs to its end.
  std::vector<Fix> partial;  // It fails later on.
  for (Fix& fix : candidates_for(source, event)) {
    if (whole.size() == kMostFixes || std::chrono::steady_clock::now() > deadline) break;
    const Run after =
        script::run_script(script::read_source(edited(source.text, fix.edits)), trial);
    if (mends(run, after, event)) (after.failure ? partial : whole).push_back(std::move(fix));
  }
  if (whole.empty()) whole = std::move(partial);
  whole.resize(std::min(whole.size(), kMostFixes));
  return whole;
}

}  // namespace gs::advice
