#include <chrono>
#include <thread>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "platform/paths.h"
#include "platform/save_file.h"
#include "support/readers.h"
#include "workspace/course/reader.h"
#include "workspace/workspace.h"

using namespace gs;
using namespace gs::workspace;
using Catch::Matchers::ContainsSubstring;
using test::contents;

namespace {

struct Home {
  TemporaryFolder folder;
  std::string script = path_in(folder.path(), "mon exposé.py");

  Workspace window() const { return {{}, {folder.path(), folder.path()}}; }
};

void update_until(ScriptFile& file, const std::function<bool()>& condition) {
  for (int tries = 0; tries < 6000 && !condition(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    file.update();
  }
  REQUIRE(condition());
}

}  // namespace

TEST_CASE("Opening and saving changes no byte of a script or transcript, or else warns first") {
  const Home home;
  Workspace window = home.window();
  int warned = 0;
  for (const FolderEntry& entry : list_folder("tests/script/pastes")) {
    INFO(entry.name);
    const std::string bytes = contents(path_in("tests/script/pastes", entry.name));
    save_file(home.script, bytes);
    window.file.open(home.script);
    CHECK_FALSE(window.file.is_modified());
    const bool warns = window.file.loss().has_value();
    CHECK(window.file.save());
    CHECK(warns == (contents(home.script) != bytes));
    warned += warns ? 1 : 0;
  }
  CHECK(warned == 3);  // UTF-16, Windows-1252 and the notebook.
}

TEST_CASE("A save never overwrites a change that it has not seen") {
  const Home home;
  Workspace window = home.window();
  save_file(home.script, "a = 1\r\n");
  window.file.open(home.script);
  window.playground.buffer.rewrite("a = 2\n");
  save_file(home.script, "a = 3\r\n");
  CHECK_FALSE(window.file.save());
  CHECK(contents(home.script) == "a = 3\r\n");
  window.file.take_theirs();
  CHECK(window.playground.buffer.text() == "a = 3\n");
  window.playground.buffer.undo();
  CHECK(window.file.save());
  CHECK(contents(home.script) == "a = 2\r\n");
}

TEST_CASE("A change from outside is taken in, unless there is one here too") {
  const Home home;
  Workspace window = home.window();
  save_file(home.script, "a = 1\n");
  window.file.open(home.script);
  save_file(home.script, "a = 2\n");
  update_until(window.file, [&] { return window.playground.buffer.text() == "a = 2\n"; });
  window.playground.buffer.rewrite("a = 3\n");
  save_file(home.script, "a = 4\n");
  update_until(window.file, [&] { return window.file.has_conflict(); });
  CHECK(window.playground.buffer.text() == "a = 3\n");
}

TEST_CASE("Each window's draft is offered once that window is gone, and to one window only") {
  const Home home;
  save_file(home.script, "saved\n");
  {
    Workspace one = home.window();
    Workspace other = home.window();
    one.file.open(home.script);
    one.playground.buffer.rewrite("one\n");
    other.playground.buffer.rewrite("other\n");
    keep_draft(one);
    keep_draft(other);
    REQUIRE((one.drafts.finish() && other.drafts.finish()));
    CHECK(home.window().drafts.left_count() == 0);
  }
  Workspace next = home.window();
  REQUIRE(next.drafts.left_count() == 2);
  CHECK(home.window().drafts.left_count() == 0);
  if (next.drafts.left()->path.empty()) next.drafts.discard_left();
  restore_draft(next);
  CHECK(next.playground.buffer.text() == "one\n");
  CHECK(next.file.path() == home.script);
  CHECK(contents(home.script) == "saved\n");
}

TEST_CASE("A damaged draft is set aside, a newer one is left alone, and a failure is told") {
  const Home home;
  const std::string drafts = path_in(home.folder.path(), "drafts");
  const std::string newer = R"({"format": "gatherscope-draft", "version": 2})";
  make_folder(drafts);
  save_file(drafts + "/1.json", "{\"text\": \"half");
  save_file(drafts + "/2.json", newer);
  const Workspace window = home.window();
  CHECK(window.drafts.left() == nullptr);
  CHECK_THAT(window.drafts.problem, ContainsSubstring("1.json.damaged"));
  CHECK(contents(drafts + "/1.json.damaged") == "{\"text\": \"half");
  CHECK(contents(drafts + "/2.json") == newer);

  Drafts homeless(drafts + "/2.json");
  homeless.keep(Draft{"work"});
  CHECK_FALSE(homeless.finish());
  CHECK_THAT(homeless.problem, ContainsSubstring("would not survive"));
}

TEST_CASE("Two windows keep each other's settings and recent files") {
  const Home home;
  Workspace one = home.window();
  Workspace other = home.window();
  note_changes(one.settings, {}, {.theme = scene::ThemeKind::HighContrast});
  note_recent_file(one.settings, "/a.py");
  note_changes(other.settings, {}, {.text_scale = 1.125F, .reduced_motion = true});
  note_recent_file(other.settings, "/b.py");
  one.settings.save();
  other.settings.save();

  Workspace next = home.window();
  CHECK(next.preferences == Preferences{scene::ThemeKind::HighContrast, 1.125F, true});
  note_recent_file(next.settings, "/b.py");
  CHECK(recent_files(next.settings) == std::vector<std::string>{"/b.py", "/a.py"});
  for (int n = 0; n < 20; ++n) note_recent_file(next.settings, std::to_string(n));
  CHECK(recent_files(next.settings).size() == 8);
  CHECK(recent_files(next.settings).back() == "12");
}

TEST_CASE("Files of format version 1 open whole") {
  const Home home;
  const auto store = [&](const std::string& name, const std::string& format,
                         const std::string& rest) {
    save_file(path_in(home.folder.path(), name),
              R"({"version": 1, "format": "gatherscope-)" + format + "\", " + rest + "}");
  };
  make_folder(path_in(home.folder.path(), "drafts"));
  store(
      "settings.json", "settings",
      R"("entries": {"theme": "dark", "text-thousandths": "1250", "motion": "reduced", "recent//a.py": "1"})");
  store("progress.json", "progress", R"("entries": {"done/gather-1d": "yes"})");
  store("drafts/1.json", "draft", R"("path": "/a.py", "text": "a = 1")");
  Workspace window = home.window();
  CHECK(window.preferences == Preferences{scene::ThemeKind::Dark, 1.25F, true});
  CHECK(recent_files(window.settings) == std::vector<std::string>{"/a.py"});
  CHECK(Reader(window.progress).is_done(lesson::course()[0]));
  REQUIRE(window.drafts.left() != nullptr);
  CHECK(*window.drafts.left() == Draft{"a = 1", "/a.py"});
}
