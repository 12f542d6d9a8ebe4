#include "suite/state.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <ranges>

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
    if (semantics::consume(digits, "run-") && semantics::consume_number(digits, number) && digits.empty())
      runs[number] = entry.path();
  }
  return runs;
}

std::uintmax_t bytes_under(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder})
    bytes += entry.is_regular_file() ? entry.file_size() / entry.hard_link_count() : 0;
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

TestGroup group_in(const Json& stored) {
  TestGroup group{{stored.at("lit"), stored.at("folder"), stored.at("paths"), stored.at("bare_root"),
                   stored.at("arguments"), stored.value("lit_opts", "")}};
  for (const bool fails : {true, false}) {
    for (const Json& each : fails ? stored.at("failures") : stored.value("readers", Json::array())) {
      group.tests.push_back(
          {{each.at("test"), each.at("file")}, fails, each.value("reads", Json::array()), each.value("record", "")});
    }
  }
  return group;
}

Json stored_group(const TestGroup& group) {
  const lit::Selection& selection = group.selection;
  Json stored{{"lit", selection.program},         {"folder", selection.folder},       {"paths", selection.paths},
              {"bare_root", selection.bare_root}, {"arguments", selection.arguments}, {"lit_opts", selection.lit_opts},
              {"failures", Json::array()},        {"readers", Json::array()}};
  for (const ListedTest& each : group.tests) {
    stored[each.fails ? "failures" : "readers"].push_back(
        {{"test", each.test.name}, {"file", each.test.file}, {"reads", each.reads}, {"record", each.record}});
  }
  return stored;
}

TestList list_or_new(const fs::path& state) try {
  return read_test_list(state).value_or(TestList{});
} catch (const checks::UserError&) {
  return {};
}

}  // namespace

std::optional<TestList> read_test_list(const fs::path& state) {
  return read_stored(state / last_run_name, [](const Json& stored) {
    TestList list{{group_in(stored)}};
    for (const Json& other : stored.value("other_runs", Json::array())) list.groups.push_back(group_in(other));
    for (const Json& each : stored.value("lits", Json::array())) list.lits.emplace(each.at("suite"), each.at("lit"));
    return list;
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

RunFolder::RunFolder(fs::path state, std::uintmax_t most_bytes)
    : state_(std::move(state)),
      bytes_for_passed_(most_bytes / 4),
      most_bytes_(most_bytes - bytes_for_passed_),
      room_(most_bytes_) {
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
  create_directory(path_ / "calls");
  create_directory(path_ / "records");
}

RunFolder::~RunFolder() {
  try {
    remove_all(path_ / "calls");
    prune();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run tries again.
  }
}

fs::path RunFolder::new_calls_folder() {
  fs::path folder = path_ / "calls" / std::to_string(++folders_);
  create_directory(folder);
  return folder;
}

bool RunFolder::take_room(const std::vector<fs::path>& files, std::uintmax_t more_bytes) {
  for (const fs::path& file : files) more_bytes += paid_for_.contains(file) ? 0 : file_size(file);
  if (more_bytes > room_) return false;
  room_ -= more_bytes;
  paid_for_.insert(files.begin(), files.end());
  return true;
}

void RunFolder::keep(Failure& failure, std::size_t number) {
  std::vector<fs::path> files;
  for (const Call& call : failure.calls) files.insert(files.end(), {call.checks, call.input});
  if (!take_room(files, failure.log_text.size())) return;
  const fs::path folder = path_ / std::to_string(number);
  create_directory(folder);
  failure.log = folder / "log";
  os::write_new_file(failure.log, failure.log_text);
  for (Call& call : failure.calls) {
    const std::string suffix = failure.calls.size() == 1 ? "" : fmt::format("-{}", &call - failure.calls.data() + 1);
    for (const auto& [path, name] : {std::pair{&call.checks, "checks"}, std::pair{&call.input, "input"}}) {
      create_hard_link(*path, folder / (name + suffix));
      *path = folder / (name + suffix);
    }
  }
}

fs::path RunFolder::keep(TestRecord& record) {
  constexpr std::uintmax_t bytes_of_a_note = 512;
  std::vector<fs::path> files;
  std::ranges::transform(record.calls, std::back_inserter(files), &RecordedOutput::input);
  if (!take_room(files, bytes_of_a_note)) return {};
  const fs::path folder = path_ / "records" / std::to_string(++folders_);
  save_record(record, folder);
  return folder.lexically_relative(state_);
}

fs::path RunFolder::write(const std::string& name, std::string_view bytes) {
  room_ -= std::min<std::uintmax_t>(room_, bytes.size());
  os::write_new_file(path_ / name, bytes);
  return path_ / name;
}

void RunFolder::prune() const {
  const os::Descriptor held = lock(state_ / state_lock_name, F_LOCK);
  std::set<fs::path> with_records;
  for (const TestGroup& group : list_or_new(state_).groups) {
    for (const ListedTest& test : group.tests) with_records.insert(state_ / test.record.parent_path().parent_path());
  }
  std::size_t count = 1;
  std::uintmax_t bytes = bytes_under(path_);
  for (const auto& [number, folder] : runs_in(state_)) {
    if (folder == path_ || lock(folder / "lock", F_TLOCK).number() < 0) continue;
    remove_all(folder / "calls");  // Left by a run that was killed.
    const bool is_wanted = ++count <= most_runs || with_records.contains(folder);
    if (is_wanted) bytes += bytes_under(folder);
    if (!is_wanted || bytes > most_bytes_) remove_all(folder);
  }
}

void RunFolder::change_list(const std::function<void(TestList&)>& change) const {
  const os::Descriptor held = lock(state_ / state_lock_name, F_LOCK);
  TestList list = list_or_new(state_);
  change(list);
  Json stored = stored_group(list.groups.empty() ? TestGroup{} : list.groups.front());
  stored["schema"] = format_version;
  for (const TestGroup& group : list.groups | std::views::drop(1)) stored["other_runs"].push_back(stored_group(group));
  for (const auto& [root, program] : list.lits) stored["lits"].push_back({{"suite", root}, {"lit", program}});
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
