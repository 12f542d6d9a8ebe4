#include "suite/state.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <charconv>
#include <map>
#include <nlohmann/json.hpp>

#include "checks/user_error.hpp"
#include "semantics/text.hpp"

namespace suite {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int format_version = 1;
constexpr std::size_t most_runs = 5;
constexpr const char* last_run_name = "last-run.json";
constexpr const char* review_notes_name = "review.json";
/// The lock file. Its presence also marks a folder as whycheck's.
constexpr const char* state_lock_name = "whycheck.lock";

/// Locks the file with lockf(3). Returns an invalid descriptor if `how` is F_TLOCK and another process has the lock.
os::Descriptor lock(const fs::path& path, int how) {
  os::Descriptor file{open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
  if (file.number() < 0) throw fs::filesystem_error("open", path, {errno, std::generic_category()});
  return lockf(file.number(), how, 0) == 0 ? std::move(file) : os::Descriptor{};
}

/// Newest first.
std::map<std::size_t, fs::path, std::greater<>> runs_in(const fs::path& state) {
  std::map<std::size_t, fs::path, std::greater<>> runs;
  for (const fs::directory_entry& entry : fs::directory_iterator{state}) {
    const std::string name = entry.path().filename();
    std::string_view digits = name;
    std::size_t number = 0;
    if (semantics::consume(digits, "run-") && std::from_chars(digits.begin(), digits.end(), number).ptr == digits.end())
      runs[number] = entry.path();
  }
  return runs;
}

std::uintmax_t bytes_under(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder})
    bytes += entry.is_regular_file() ? entry.file_size() : 0;
  return bytes;
}

/// Reads a file of the state folder with `convert`. Nothing if there is no such file.
template <class Convert>
auto read_stored(const fs::path& file, Convert convert) -> std::optional<decltype(convert(Json{}))> {
  if (!exists(file)) return std::nullopt;
  constexpr const char* advice = "Delete it, and run the tests again.";
  try {
    const Json stored = Json::parse(os::read_file(file));
    if (stored.at("schema") != format_version)
      throw checks::UserError("'" + file.native() + "' is from a later whycheck", "bad-state", advice);
    return convert(stored);
  } catch (const Json::exception&) {
    throw checks::UserError("'" + file.native() + "' is damaged", "bad-state", advice);
  }
}

std::string text_of(const Json& stored) { return stored.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

}  // namespace

std::optional<LastRun> read_last_run(const fs::path& state) {
  return read_stored(state / last_run_name, [](const Json& stored) {
    LastRun run{
        {stored.at("lit"), stored.at("folder"), stored.at("paths"), stored.at("bare_root"), stored.at("arguments")},
        {}};
    for (const Json& failure : stored.at("failures")) run.failures.push_back({failure.at("test"), failure.at("file")});
    return run;
  });
}

ReviewNotes read_review_notes(const fs::path& state) {
  const auto convert = [](const Json& stored) {
    ReviewNotes notes{stored.at("causes"), {}};
    for (const Json& keys : stored.at("causes")) static_cast<void>(keys.at(0));  // A cause has at least one key.
    for (const Json& each : stored.at("rejected")) notes.rejected.emplace(each.at("file"), each.at("hunk"));
    return notes;
  };
  return read_stored(state / review_notes_name, convert).value_or(ReviewNotes{});
}

RunFolder::RunFolder(fs::path state, std::uintmax_t most_bytes) : state_(std::move(state)), most_bytes_(most_bytes) {
  create_directories(state_);
  if (!fs::is_empty(state_) && !exists(state_ / state_lock_name)) {
    throw checks::UserError("'" + state_.native() + "' holds other files, so it cannot be the state folder",
                            "bad-state", "Give --state a new or empty folder.");
  }
  const os::Descriptor held = lock(state_ / state_lock_name, F_LOCK);
  if (!exists(state_ / ".gitignore")) os::write_new_file(state_ / ".gitignore", "*\n");
  const auto runs = runs_in(state_);
  path_ = state_ / ("run-" + std::to_string(runs.empty() ? 1 : runs.begin()->first + 1));
  create_directory(path_);
  lock_ = lock(path_ / "lock", F_LOCK);
}

RunFolder::~RunFolder() {
  try {
    remove_all(path_ / "calls");
    prune();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run tries again.
  }
}

std::uintmax_t RunFolder::room() const {
  return most_bytes_ - std::min(most_bytes_, bytes_under(path_) - bytes_under(path_ / "calls"));
}

void RunFolder::prune() const {
  const os::Descriptor held = lock(state_ / state_lock_name, F_LOCK);
  std::size_t count = 1;
  std::uintmax_t bytes = bytes_under(path_);
  for (const auto& [number, folder] : runs_in(state_)) {
    if (folder == path_ || lock(folder / "lock", F_TLOCK).number() < 0) continue;
    remove_all(folder / "calls");  // Left by a run that was killed.
    bytes += bytes_under(folder);
    if (++count > most_runs || bytes > most_bytes_) remove_all(folder);
  }
}

void RunFolder::save_as_last(const LastRun& run) const {
  const lit::Selection& selection = run.selection;
  Json stored{{"schema", format_version}, {"lit", selection.program},         {"folder", selection.folder},
              {"paths", selection.paths}, {"bare_root", selection.bare_root}, {"arguments", selection.arguments},
              {"failures", Json::array()}};
  for (const FailedTest& failure : run.failures)
    stored["failures"].push_back({{"test", failure.name}, {"file", failure.file}});
  publish(last_run_name, text_of(stored));
}

void RunFolder::save(const ReviewNotes& notes) const {
  Json stored{{"schema", format_version}, {"causes", notes.numbering}, {"rejected", Json::array()}};
  for (const auto& [file, hunk] : notes.rejected) stored["rejected"].push_back({{"file", file}, {"hunk", hunk}});
  publish(review_notes_name, text_of(stored));
}

/// Replaces a file of the state folder in one step.
void RunFolder::publish(const char* name, const std::string& text) const {
  os::write_new_file(path_ / name, text);
  rename(path_ / name, state_ / name);
}

}  // namespace suite
