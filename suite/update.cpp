#include "suite/update.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <list>

#include "checks/generate/verify.hpp"
#include "os/files.hpp"
#include "suite/neighbours.hpp"

namespace suite {
namespace {

namespace fs = std::filesystem;
using Result = Update::Result;

constexpr std::string_view trial_mark = "whycheck_trial_";
constexpr int most_trials = 3;

fs::path trial_path(const fs::path& test) {
  return test.parent_path() / (std::string{trial_mark} + test.filename().native());
}

std::string trial_name(std::string name) {
  return name.insert(std::max(name.rfind('/') + 1, name.find(" :: ") + 4), trial_mark);
}

class TrialCopy {
 public:
  TrialCopy(const fs::path& test, std::string_view text) : path_(trial_path(test)) {
    try {
      os::write_new_file(path_, text);
    } catch (const std::system_error& error) {
      const bool is_left_over = error.code() == std::errc::file_exists;
      if (std::error_code ignored; !is_left_over) remove(path_, ignored);
      throw checks::UserError("cannot write '" + path_.native() + "' to try the new checks: " + error.code().message(),
                              "io", is_left_over ? "Unless another update is running, delete it." : "");
    }
  }
  TrialCopy(const TrialCopy&) = delete;
  TrialCopy& operator=(const TrialCopy&) = delete;
  ~TrialCopy() {
    std::error_code ignored;
    remove(path_, ignored);
  }

 private:
  fs::path path_;
};

/// One start of lit, and what each test gave FileCheck.
class Round {
 public:
  Round(lit::Selection& selection, lit::Settings settings, bool is_first) {
    settings.calls_folder = scratch_.path();
    settings.writes_nothing = true;
    settings.record = Record::Only;
    const lit::Driver driver{selection, std::move(settings)};
    selection = driver.selection();
    results_ = run_suite(driver);
    if (is_first) find_named_tests(selection.paths);
    if (!is_first) remove_temporary_files();
    for (const Call& call : results_.calls) by_file_[call.check_path].push_back(&call);
  }

  [[nodiscard]] const std::vector<RanTest>& tests() const { return results_.tests; }

  /// The paths of the selection that are this very test, and not a folder that holds it.
  [[nodiscard]] std::vector<fs::path> paths_naming(const RanTest& test) const {
    const auto [first, last] = named_.equal_range(test.name);
    const auto paths = std::ranges::subrange{first, last} | std::views::values;
    return {paths.begin(), paths.end()};
  }

  /// The FileCheck calls that `test` made on its own file, with their inputs. If a RUN line failed, it sets
  /// `update.failure` and returns nothing. Throws UserError.
  std::optional<std::vector<checks::generate::RecordedCall>> calls_of(const RanTest& test, Update& update) {
    const Failure* failure = results_.failure_of(test);
    if (test.is_unrecorded) {
      throw checks::UserError("its RUN lines call another FileCheck than whycheck's, so their output is not seen",
                              "no-call", "Have them name plain `FileCheck`, or a substitution for it.");
    }
    if (failure != nullptr && failure->reason != Reason::UnexpectedPass) {
      update.failure = *failure;
      return std::nullopt;
    }
    if (test.verdict == "XFAIL") throw checks::UserError("a command fails, as its XFAIL line expects", "tool-failed");
    std::vector<checks::generate::RecordedCall> calls;
    for (const Call* call : by_file_[os::real_path(test.file)]) {
      if (call->input.empty() || (!call->test.empty() && call->test != test.name)) continue;
      calls.push_back({call->options, boost::erase_all_copy(os::read_file(call->input), trial_mark)});
    }
    if (!calls.empty()) return calls;
    throw checks::UserError("no FileCheck call was seen that reads its checks from this file", "no-call",
                            "A RUN line must end in `| FileCheck %s`.");
  }

 private:
  /// A path names a test if it leads to the test's file, or to the test's place in its suite's build folder.
  void find_named_tests(const lit::Paths& paths) {
    std::multimap<fs::path, fs::path> given;
    for (const fs::path& path : paths) given.emplace(weakly_canonical(path.parent_path()) / path.filename(), path);
    const auto note = [&](const std::string& name, const fs::path& place) {
      const auto [first, last] = given.equal_range(weakly_canonical(place.parent_path()) / place.filename());
      for (auto each = first; each != last; ++each) named_.emplace(name, each->second);
    };
    for (const RanTest& test : results_.tests) {
      if (!test.file.empty()) note(test.name, test.file);
      if (test.exec_path != test.file) note(test.name, test.exec_path);
    }
  }

  /// Deletes the script and the `%t` files that lit has left in the suite's Output folder for each trial copy.
  void remove_temporary_files() const {
    std::error_code ignored;
    for (const RanTest& test : results_.tests) {
      const fs::path& path = test.exec_path;
      for (const fs::path& entry : fs::directory_iterator{path.parent_path() / "Output", ignored}) {
        if (path.filename().native().starts_with(trial_mark) &&
            entry.filename().native().starts_with(path.filename().native() + "."))
          remove_all(entry, ignored);
      }
    }
  }

  os::TemporaryFolder scratch_;
  Results results_;
  /// The command-line paths that name each test, keyed by lit's name for the test.
  std::multimap<std::string, fs::path> named_;
  std::map<fs::path, std::vector<const Call*>> by_file_;
};

/// Regenerates the checks from `round`, which ran `update.new_text`. Returns true if no further round is needed,
/// because the text stayed the same or the update was refused.
bool advance(Round& round, const RanTest& test, Update& update, const checks::generate::Request& request) try {
  update.result = Result::Refused;
  std::optional<std::vector<checks::generate::RecordedCall>> calls = round.calls_of(test, update);
  if (!calls) return true;
  const semantics::Source before{update.file, update.new_text};
  const checks::generate::Rewritten rewritten = checks::generate::rewrite(before, *calls, request);
  if (!update.first) update.first = rewritten;
  update.verified =
      verify({update.file, update.old_text}, *update.first, rewritten, *calls, request.options, update.elsewhere);
  update.functions = rewritten.functions;
  update.result = rewritten.text == update.old_text ? Result::Fresh : Result::Stale;
  return std::exchange(update.new_text, rewritten.text) == rewritten.text;
} catch (const checks::UserError& refusal) {
  update.refusal = refusal;
  return true;
} catch (const semantics::LimitReached&) {
  update.refusal = checks::UserError{"its checks could not be tried within a minute", "unverified"};
  return true;
}

struct Unsettled {
  std::string name;
  Update* update;
  std::vector<fs::path> named_by;
};

void try_new_texts(std::vector<Unsettled>& unsettled, lit::Selection selection, lit::Settings settings,
                   const checks::generate::Request& request) {
  std::list<TrialCopy> copies;
  settings.only.clear();
  std::erase_if(unsettled, [&](const Unsettled& each) {
    try {
      copies.emplace_back(each.update->file, each.update->new_text);
      settings.only.push_back(trial_name(each.name));
      return false;
    } catch (const checks::UserError& refusal) {
      each.update->result = Result::Refused;
      each.update->refusal = refusal;
      return true;
    }
  });
  if (unsettled.empty()) return;
  for (fs::path& path : selection.paths) {
    if (std::ranges::any_of(unsettled,
                            [&](const Unsettled& each) { return std::ranges::count(each.named_by, path) > 0; }))
      path = trial_path(path);
  }
  Round round{selection, std::move(settings), false};
  std::erase_if(unsettled, [&](const Unsettled& each) {
    const auto test = std::ranges::find(round.tests(), trial_name(each.name), &RanTest::name);
    return test != round.tests().end() && advance(round, *test, *each.update, request);
  });
}

}  // namespace

std::vector<Update> plan_updates(const lit::Selection& selection, const lit::Settings& settings,
                                 const checks::generate::Request& request, bool tries_new_text,
                                 const std::vector<ListedTest>& only) {
  lit::Selection settled = selection;
  lit::Settings first_settings = settings;
  if (!only.empty()) {
    std::erase_if(settled.paths, [&](const fs::path& path) { return !exists(path) && path.has_extension(); });
    for (const ListedTest& each : only) first_settings.only.push_back(each.test.name);
  }
  Round first{settled, std::move(first_settings), true};
  std::vector<Update> updates;
  updates.reserve(first.tests().size());
  std::vector<Unsettled> unsettled;
  Neighbours neighbours;
  for (const RanTest& test : first.tests()) {
    if (test.file.empty()) continue;
    const std::string text = os::read_file(test.file);
    std::vector<fs::path> named_by = first.paths_naming(test);
    if ((named_by.empty() || !only.empty()) && !checks::generate::has_note(text)) continue;
    Update& update = updates.emplace_back(Update{test.file, Result::Skipped, text, text});
    update.elsewhere = neighbours.readers_of(os::real_path(test.file));
    if (test.verdict != "UNSUPPORTED" && !advance(first, test, update, request) && tries_new_text)
      unsettled.push_back({test.name, &update, std::move(named_by)});
  }
  for (int trial = 0; trial < most_trials && !unsettled.empty(); ++trial)
    try_new_texts(unsettled, settled, settings, request);
  for (const Unsettled& each : unsettled) {
    each.update->result = Result::Refused;
    each.update->refusal =
        checks::UserError("its output is different each time that the checks are made again", "unsettled",
                          "The tool may not be deterministic, or may print the test's own comments.");
  }
  return updates;
}

}  // namespace suite
