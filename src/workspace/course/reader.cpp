#include "workspace/course/reader.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "lesson/trial.h"
#include "platform/user_files.h"
#include "workspace/course/givens.h"

namespace gs::workspace {
namespace {

// Most pages run in far less, and so appear whole in their first frame.
constexpr double kPatience = 0.05;

// FNV-1a. Work is filed under the text that it belongs to, so a changed page starts afresh.
std::string fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return std::to_string(hash);
}

lesson::Lesson lesson_in(const std::string& path, const std::string& text) {
  lesson::Lesson read = lesson::read_lesson(
      path.empty() ? "Lesson" : path.substr(path.find_last_of("/\\") + 1), text);
  read.id = "file:" + path;
  return read;
}

// The main call of the first line, from `line` on, that begins so.
std::optional<int> watched_step(const Outcome& outcome, int line, const std::string& start) {
  const std::string& text = outcome.source.text;
  std::optional<int> best;
  for (int step = 0; step < std::ssize(outcome.run.events); ++step) {
    const Event& event = outcome.run.events[step];
    if (event.span.line < line) continue;
    const std::size_t at = text.find_first_not_of(' ', outcome.line_starts[event.span.line - 1]);
    if (text.compare(at, start.size(), start) != 0) continue;
    if (best && outcome.run.events[*best].span.line != event.span.line) break;
    if (!best || is_indexing(event) || !is_indexing(outcome.run.events[*best])) best = step;
  }
  return best;
}

}  // namespace

Reader::Reader(Progress& progress, const Wake& wake)
    : document(wake), progress_(progress), watcher_(wake) {}

void Reader::open(const lesson::Lesson& lesson) {
  watcher_.cancel();
  is_file_ = false;
  lesson_ = lesson;
  progress_.set("lesson", lesson.id);
  go_to(static_cast<int>(progress_.number("page/" + lesson.id, 0)));
}

void Reader::resume() {
  const lesson::Lesson* last = lesson::find_lesson(progress_.text("lesson").value_or(""));
  open(last != nullptr ? *last : lesson::course().front());
}

void Reader::open_file(const std::string& path, const std::string& text) {
  is_file_ = true;
  lesson_ = lesson_in(path, text);
  go_to(0);
  watch_file(path, text);
}

// The text is compared, not the time: editors save in too many ways for anything less.
void Reader::watch_file(const std::string& path, const std::string& text) {
  if (path.empty()) return watcher_.cancel();
  watcher_.start([this, path, text](const std::atomic<bool>& cancelled) -> Delivery {
    for (std::optional<std::string> seen; !cancelled;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(150));
      const std::optional<std::string> bytes = read_file(path, script::kMostCodeBytes);
      if (!bytes || bytes->empty() || bytes == seen) continue;
      seen = bytes;
      const script::Source source = script::read_source(*bytes);
      if (source.failure || source.text == text) continue;
      return [this, path, saved = source.text] {
        lesson_ = lesson_in(path, saved);
        go_to(page_);
        watch_file(path, saved);
      };
    }
    return [] {};
  });
}

std::string Reader::key(const char* what) const {
  const std::string prompt = page().question ? page().question->prompt : "";
  return what + ("/" + lesson_.id) + "/" + fingerprint(page().heading + prompt + page().code);
}

void Reader::go_to(int page_number) {
  page_ = std::clamp(page_number, 0, static_cast<int>(lesson_.pages.size()) - 1);
  if (!is_file_) progress_.set_number("page/" + lesson_.id, page_);
  document.open(progress_.text(key("edit")).value_or(page().code), {.line = page().first_line});
  revision_saved_ = document.buffer.revision();
  arrival_ = is_file_ ? Arrival::Start : Arrival::FirstStop;
  document.finish(kPatience);
  update();
}

void Reader::update() {
  watcher_.poll();
  if (!is_open()) return;
  document.update();
  if (revision_saved_ != document.buffer.revision()) {
    revision_saved_ = document.buffer.revision();
    progress_.set(key("edit"), is_edited() ? std::optional(document.buffer.text()) : std::nullopt);
  }
  if (arrival_ && !document.busy()) aim(*std::exchange(arrival_, {}));
  const bool is_last = page_ + 1 == std::ssize(lesson_.pages);
  if (is_last && !is_file_ && !is_asking()) progress_.set("done/" + lesson_.id, "yes");
}

void Reader::aim(Arrival arrival) {
  const Outcome& outcome = *document.shown();
  std::vector<int> steps;
  for (const std::string& start : page().watch) {
    if (const auto step = watched_step(outcome, page().first_line, start)) steps.push_back(*step);
  }
  const std::optional<int> step = steps.empty() ? document.step() : steps[0];
  if (step) document.go_to(*step);
  if (steps.size() > 1) document.compare_with(steps[1]);
  if (arrival == Arrival::Playing) document.viewer.player.play();
  if (arrival == Arrival::FirstStop && step && !document.event()->fault) {
    document.viewer.player.seek_stop(1);
  }
  show_givens(givens, lesson::given_in(outcome.run),
              step && steps.size() < 2 ? document.event()->code : "");
}

std::optional<int> Reader::lesson_number() const {
  const lesson::Lesson* found = is_file_ ? nullptr : lesson::find_lesson(lesson_.id);
  if (found == nullptr) return std::nullopt;
  return static_cast<int>(found - lesson::course().data());
}

bool Reader::is_done(const lesson::Lesson& lesson) const {
  return progress_.text("done/" + lesson.id).has_value();
}

bool Reader::next() {
  const std::optional<int> number = lesson_number();
  if (page_ + 1 < std::ssize(lesson_.pages)) {
    go_to(page_ + 1);
  } else if (number && *number + 1 < std::ssize(lesson::course())) {
    progress_.set_number("page/" + lesson::course()[*number + 1].id, 0);
    open(lesson::course()[*number + 1]);
  } else {
    return false;
  }
  return true;
}

bool Reader::back() {
  if (!has_back()) return false;
  if (page_ > 0) {
    go_to(page_ - 1);
  } else {
    const lesson::Lesson& earlier = lesson::course()[*lesson_number() - 1];
    progress_.set_number("page/" + earlier.id, std::ssize(earlier.pages) - 1);
    open(earlier);
  }
  return true;
}

void Reader::reset_code() {
  document.buffer.rewrite(page().code);  // So that it can be undone.
  arrival_ = Arrival::FirstStop;
  document.finish(kPatience);
  update();
}

bool Reader::is_asking() const {
  return page().question && !is_edited() && !progress_.text(key("answer"));
}

void Reader::predict(std::optional<int> choice) {
  progress_.set(key("answer"), choice ? page().question->choices[*choice].label : "");
  arrival_ = Arrival::Playing;
  update();
}

void Reader::ask_again() { progress_.set(key("answer"), std::nullopt); }

std::optional<int> Reader::prediction() const {
  const std::optional<std::string> label = progress_.text(key("answer"));
  if (!label || !page().question) return std::nullopt;
  const std::vector<lesson::Choice>& choices = page().question->choices;
  const auto found = std::ranges::find(choices, *label, &lesson::Choice::label);
  if (found == choices.end()) return std::nullopt;
  return static_cast<int>(found - choices.begin());
}

bool Reader::is_right(int choice) const {
  return document.latest() &&
         lesson::is_right(*page().question, choice, document.latest()->run.output);
}

}  // namespace gs::workspace
