#include "workspace/course/progress.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include <nlohmann/json.hpp>

#include "platform/save_file.h"
#include "platform/user_files.h"

namespace gs::workspace {
namespace {

using nlohmann::json;

constexpr const char* kFormat = "gatherscope-progress";
constexpr int kVersion = 1;
constexpr std::size_t kMostBytes = std::size_t{256} << 20;

// The file's version, or 0 if it is none of ours.
std::int64_t version_of(json& file) {
  const bool is_ours =
      file.is_object() && file["format"] == kFormat && file["version"].is_number_integer();
  return is_ours ? file["version"].get<std::int64_t>() : 0;
}

bool holds_texts(const json& entries) {
  return entries.is_object() && std::all_of(entries.begin(), entries.end(),
                                            [](const json& each) { return each.is_string(); });
}

}  // namespace

Progress::Progress(std::string folder) : folder_(std::move(folder)) {
  if (folder_.empty() || !path_exists(path())) return;
  const FileLock lock(path() + ".lock");
  entries_ = load().value_or(Entries());
}

std::optional<std::string> Progress::text(const std::string& key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

std::int64_t Progress::number(const std::string& key, std::int64_t otherwise) const {
  const std::string digits = text(key).value_or("");
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

void Progress::set(const std::string& key, const std::optional<std::string>& text) {
  if (text == this->text(key)) return;
  entries_.erase(key);
  if (text) entries_[key] = *text;
  unsaved_[key] = text;
  is_due_ = true;
}

std::optional<Progress::Entries> Progress::load() {
  if (!path_exists(path())) return Entries();
  const std::optional<std::string> bytes = read_file(path(), kMostBytes);
  json file = json::parse(bytes.value_or(""), nullptr, false);
  const std::int64_t version = version_of(file);
  if (version == kVersion && holds_texts(file["entries"])) return file["entries"].get<Entries>();
  if (version > kVersion) {
    problem = path() + " is from a newer gatherscope, so your progress here is not saved.";
  } else if (const auto aside = bytes ? set_aside(path()) : std::nullopt) {
    problem = "The saved progress was damaged. It is kept as " + *aside + ".";
    return entries_;
  } else {
    problem = path() + " cannot be read, so your progress is not saved.";
  }
  return std::nullopt;
}

void Progress::save() {
  if (!std::exchange(is_due_, false) || folder_.empty()) return;
  make_folder(folder_);
  const FileLock lock(path() + ".lock");
  std::optional<Entries> merged = load();
  if (!merged) return;
  for (const auto& [key, text] : unsaved_) {
    merged->erase(key);
    if (text) merged->emplace(key, *text);
  }
  try {
    const json file = {{"format", kFormat}, {"version", kVersion}, {"entries", *merged}};
    save_file(path(), file.dump(1, ' ', false, json::error_handler_t::replace) + "\n");
    entries_ = *std::move(merged);
    unsaved_.clear();
  } catch (const SaveError& error) {
    problem = std::string("Your progress is not saved: ") + error.what() + ".";
  }
}

}  // namespace gs::workspace
