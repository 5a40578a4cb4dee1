#include "lesson/lesson.h"

#include <algorithm>
#include <utility>

#include "platform/embedded.h"

namespace gs {

EmbeddedFiles lesson_files();

namespace lesson {
namespace {

constexpr auto kNowhere = std::string_view::npos;

using Lines = std::vector<std::string_view>;

struct FileCell {
  std::string_view options;  // What follows "# %%".
  Lines lines;
};

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first == kNowhere ? "" : text.substr(first, text.find_last_not_of(" \t\n") + 1 - first);
}

// Removes `prefix` if the text begins with it, and says whether it did.
bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::vector<FileCell> cells_of(std::string_view text) {
  std::vector<FileCell> cells(1);
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (take(line, "# %%") || take(line, "#%%")) {
      cells.push_back({line});
    } else {
      cells.back().lines.push_back(line);
    }
  }
  return cells;
}

bool is_markdown(const FileCell& cell) {
  return cell.options.find("[markdown]") != kNowhere || cell.options.find("[md]") != kNowhere;
}

// The strings of a cell's option, written `key="one"` or `key=["one", "two"]`.
std::vector<std::string> option(const FileCell& cell, const std::string& key) {
  const std::size_t at = cell.options.find(" " + key + "=");
  if (at == kNowhere) return {};
  std::string_view rest = cell.options.substr(at + key.size() + 2);
  take(rest, "[");
  std::vector<std::string> values;
  while (take(rest, "\"") && rest.find('"') != kNowhere) {
    values.emplace_back(rest.substr(0, rest.find('"')));
    rest.remove_prefix(values.back().size() + 1);
    if (take(rest, ",")) rest = trimmed(rest);
  }
  return values;
}

// Without the blank lines around it, and without the header that Jupytext puts first in a file.
std::string code_of(const FileCell& cell) {
  auto line = cell.lines.begin();
  if (line != cell.lines.end() && *line == "# ---") {
    const auto end = std::find(line + 1, cell.lines.end(), "# ---");
    if (end != cell.lines.end()) line = end + 1;
  }
  std::string code;
  for (; line != cell.lines.end(); ++line) {
    if (!code.empty() || !trimmed(*line).empty()) code.append(*line).push_back('\n');
  }
  code.erase(code.find_last_not_of(" \t\n") + 1);
  return code;
}

// A Markdown cell is either comments, or one string in triple quotes.
Lines prose_of(const FileCell& cell) {
  Lines lines;
  bool quoted = false;
  for (std::string_view line : cell.lines) {
    if (!quoted && (take(line, R"(""")") || take(line, R"(r""")"))) quoted = true;
    if (quoted && line.ends_with(R"(""")")) line.remove_suffix(3);
    if (!quoted && take(line, "#")) take(line, " ");
    lines.push_back(line);
  }
  return lines;
}

// "[Time it](bench:which-dim)", alone in its paragraph.
void recognise_experiment(Block& block) {
  constexpr std::string_view kLink = "](bench:";
  const std::string text = block.text;
  const std::size_t at = text.find(kLink);
  if (block.kind != Block::Kind::Paragraph || at == kNowhere || !text.starts_with('[') ||
      text.find(')', at) + 1 != text.size()) {
    return;
  }
  const std::size_t name = at + kLink.size();
  block = {Block::Kind::Experiment, text.substr(1, at - 1),
           text.substr(name, text.size() - name - 1)};
}

bool is_heading(std::string_view line) {
  const std::size_t depth = line.find_first_not_of('#');
  return depth != 0 && depth != kNowhere && line[depth] == ' ';
}

// The first headings name the lesson and the page. Later ones stay in the prose, in bold.
void add_heading(std::string_view line, Lesson& lesson, Page& page) {
  const std::string text(trimmed(line.substr(line.find(' '))));
  if (line.starts_with("# ") && lesson.title.empty()) {
    lesson.title = text;
  } else if (page.heading.empty() && page.prose.empty()) {
    page.heading = text;
  } else {
    page.prose.push_back({.text = "**" + text + "**"});
  }
}

void add_prose(const FileCell& cell, Lesson& lesson, Page& page) {
  bool fenced = false;
  bool continues = false;
  for (const std::string_view whole : prose_of(cell)) {
    std::string_view line = trimmed(whole);
    const bool continued = std::exchange(continues, false);
    if (line.starts_with("```")) {
      fenced = !fenced;
      if (fenced) page.prose.push_back({Block::Kind::Code});
    } else if (fenced) {
      std::string& code = page.prose.back().text;
      code.append(code.empty() ? "" : "\n").append(whole);
    } else if (is_heading(line)) {
      add_heading(line, lesson, page);
    } else if (take(line, "- ") || take(line, "* ")) {
      page.prose.push_back({Block::Kind::Item, std::string(line)});
      continues = true;
    } else if (!line.empty()) {
      if (!continued) page.prose.emplace_back();
      page.prose.back().text.append(continued ? " " : "").append(line);
      continues = true;
    }
  }
}

// "`[10, 20]` Feedback", or "[x] Words -- Feedback".
Choice choice_of(std::string_view text) {
  Choice choice;
  choice.is_marked = take(text, "[x] ") || take(text, "[X] ");
  const bool has_box = choice.is_marked || take(text, "[ ] ");
  choice.is_code = !has_box && text.starts_with('`') && text.find('`', 1) != kNowhere;
  if (choice.is_code) take(text, "`");
  const std::string_view divider = choice.is_code ? "`" : " -- ";
  choice.label = text.substr(0, text.find(divider));
  text.remove_prefix(choice.label.size());
  take(text, divider);
  choice.feedback = trimmed(text);
  return choice;
}

// Moves the question, and all that follows it, out of the prose.
void lift_question(Page& page) {
  constexpr std::string_view kMark = "**Predict:**";
  const auto prompt = std::ranges::find_if(
      page.prose, [&](const Block& block) { return block.text.starts_with(kMark); });
  if (prompt == page.prose.end()) return;
  Question question{std::string(trimmed(std::string_view(prompt->text).substr(kMark.size())))};
  auto block = prompt + 1;
  for (; block != page.prose.end() && block->kind == Block::Kind::Item; ++block) {
    question.choices.push_back(choice_of(block->text));
  }
  if (question.choices.size() < 2) return;
  const auto rest = std::stable_partition(block, page.prose.end(), [](const Block& each) {
    return each.kind != Block::Kind::Experiment;
  });
  for (; block != rest; ++block) {
    question.explanation.append(question.explanation.empty() ? "" : " ").append(block->text);
  }
  page.prose.erase(prompt, rest);
  page.question = std::move(question);
}

std::vector<Lesson> read_course() {
  std::vector<EmbeddedFile> files(lesson_files().begin(), lesson_files().end());
  std::ranges::sort(files, {}, &EmbeddedFile::name);
  std::vector<Lesson> lessons;
  for (const auto& [name, text] : files) {  // "02-gather-dim.py"
    const std::size_t id = name.find('-') + 1;
    lessons.push_back(read_lesson(std::string(name.substr(id, name.rfind('.') - id)), text));
  }
  return lessons;
}

}  // namespace

bool is_lesson(std::string_view text) { return std::ranges::any_of(cells_of(text), is_markdown); }

Lesson read_lesson(std::string id, std::string_view text) {
  Lesson lesson{std::move(id)};
  std::string script;
  bool page_has_code = false;
  for (const FileCell& cell : cells_of(text)) {
    if (is_markdown(cell)) {
      if (lesson.pages.empty() || page_has_code) {
        lesson.pages.push_back({.code = script});
      }
      page_has_code = false;
      for (const std::string& chapter : option(cell, "chapter")) lesson.chapter = chapter;
      add_prose(cell, lesson, lesson.pages.back());
      continue;
    }
    const std::string code = code_of(cell);
    if (code.empty()) continue;
    const bool is_fresh = std::ranges::count(option(cell, "tags"), "fresh") > 0;
    script = is_fresh || script.empty() ? "" : script + "\n\n";
    const int line = 1 + static_cast<int>(std::ranges::count(script, '\n'));
    script += code;
    if (lesson.pages.empty()) continue;
    Page& page = lesson.pages.back();
    page.code = script;
    if (!std::exchange(page_has_code, true) || is_fresh) page.first_line = line;
    for (const std::string& start : option(cell, "watch")) page.watch.push_back(start);
  }
  if (lesson.pages.empty()) lesson.pages.push_back({.code = script});
  if (lesson.title.empty()) lesson.title = lesson.id;
  for (Page& page : lesson.pages) {
    std::ranges::for_each(page.prose, recognise_experiment);
    lift_question(page);
  }
  return lesson;
}

const std::vector<Lesson>& course() {
  static const std::vector<Lesson> lessons = read_course();
  return lessons;
}

const Lesson* find_lesson(std::string_view id) {
  const auto found = std::ranges::find(course(), id, &Lesson::id);
  return found == course().end() ? nullptr : &*found;
}

std::string_view last_line(std::string_view output) {
  output = trimmed(output);
  return output.substr(output.rfind('\n') + 1);
}

bool is_right(const Question& question, int choice, std::string_view output) {
  const Choice& chosen = question.choices[choice];
  return std::ranges::any_of(question.choices, &Choice::is_marked)
             ? chosen.is_marked
             : chosen.label == last_line(output);
}

}  // namespace lesson
}  // namespace gs
