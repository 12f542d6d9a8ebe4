#include "cli/options/state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/run_lines/shell.hpp"
#include "os/programs.hpp"
#include "report/wording.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

/// A record tells nothing of the output under another lit, or other arguments.
void overrule(suite::TestGroup& group, const CommandLine& request, const LitOptions& lit) {
  suite::lit::Selection& selection = group.selection;
  const fs::path program = lit.lit.empty() ? selection.program : suite::lit::find_lit(lit.lit);
  const bool has_new_arguments =
      !request.passed_on.empty() && std::ranges::search(selection.arguments, request.passed_on).empty();
  if (!has_new_arguments && os::real_path(program) == os::real_path(selection.program)) return;
  selection.program = program;
  if (has_new_arguments) std::ranges::copy(request.passed_on, std::back_inserter(selection.arguments));
  for (suite::ListedTest& test : group.tests) test.record.clear();
}

/// Nothing if lit has no record of these tests.
std::optional<suite::TestGroup> failures_on_lits_record(const suite::lit::Selection& selection,
                                                        const CommandLine& request, const LitOptions& lit) {
  const os::HeldSignals signals;
  Progress progress;
  const suite::lit::Driver driver{selection, lit.settings(request.invocation, signals, progress)};
  const std::optional<std::vector<suite::TestName>> failed = driver.failed_before();
  if (!failed) return std::nullopt;
  suite::TestGroup group{driver.selection()};
  for (const suite::TestName& test : *failed) group.tests.push_back({test});
  return group;
}

checks::UserError no_earlier_run(const std::string& folder, bool has_other_tree) {
  return checks::UserError{
      has_other_tree ? "the failures listed in '" + folder + "' are those of another tree"
                     : "there is no earlier run in '" + folder + "'",
      "no-earlier-run",
      "Run `whycheck run PATH` first, from this folder. After a run of lit itself, give a PATH here."};
}

void note_deleted(const suite::ListedTest& listed, std::vector<std::string>& notes) {
  if (listed.fails)
    notes.push_back(fmt::format("{} failed in the last run, and no longer exists.", shown_path(listed.test.file)));
}

}  // namespace

Options StateOptions::table() {
  return {text_option("state", "FOLDER", "where logs, inputs and the list of failures are kept (default: .whycheck)",
                      folder),
          number_option("state-size", "MEGABYTES", "how much may be kept there (default: 256)", megabytes)};
}

std::string StateOptions::flag() const {
  return folder == StateOptions{}.folder ? "" : " --state " + checks::shell_word(folder);
}

suite::lit::Selection StateOptions::selection(const CommandLine& request, const LitOptions& lit,
                                              std::vector<std::string>& notes) const {
  std::string usual;
  try {
    const suite::TestList list = suite::read_test_list(folder).value_or(suite::TestList{});
    const fs::path path = request.paths.empty() ? "" : fs::absolute(request.paths.front()).lexically_normal();
    // A suite's root sorts after those of the suites around it.
    for (const auto& [root, program] : list.lits) {
      if (suite::lit::is_within(path, root)) usual = os::find_program(program);
    }
  } catch (const checks::UserError&) {  // NOLINT(bugprone-empty-catch): a run must be able to replace a damaged list.
  }
  if (lit.lit.empty() && !usual.empty())
    notes.push_back(fmt::format("The lit is {}, as last given for this suite with --lit.", shown_path(usual)));
  return lit.selection(request, usual);
}

bool StateOptions::is_here(const suite::TestName& test, const suite::lit::Selection& selection) const {
  // The tests may be anywhere, as when the run was started in a build folder.
  const std::string start = os::real_path(selection.folder);
  return start == os::real_path(".") || start == os::real_path(folder + "/..") || suite::is_under(test, {"."});
}

ListedFailures StateOptions::listed(const CommandLine& request, const LitOptions& lit) const {
  for (const std::string& path : request.paths) {
    if (!fs::exists(path)) throw checks::UserError("there is no file or folder '" + path + "'", "no-such-path");
  }
  const std::optional<suite::TestList> list = suite::read_test_list(folder);
  ListedFailures listed;
  std::size_t foreign = 0;
  for (suite::TestGroup group : list.value_or(suite::TestList{}).groups) {
    suite::TestGroup chosen{group.selection};
    for (suite::ListedTest& each : std::exchange(group.tests, {})) {
      const bool is_named = suite::is_under(each.test, request.paths);
      if (!is_named && !is_here(each.test, group.selection)) {
        foreign += static_cast<std::size_t>(each.fails && request.paths.empty());
      } else if (!each.test.file.empty() && !exists(each.test.file)) {
        note_deleted(each, listed.notes);
      } else {
        (each.fails && (is_named || request.paths.empty()) ? chosen : group).tests.push_back(std::move(each));
      }
    }
    overrule(chosen, request, lit);
    if (!chosen.tests.empty()) listed.groups.push_back(std::move(chosen));
    listed.others.push_back(std::move(group));
  }
  bool has_record = list.has_value();
  if (listed.groups.empty() && !request.paths.empty()) {
    std::optional<suite::TestGroup> group =
        failures_on_lits_record(selection(request, lit, listed.notes), request, lit);
    has_record = has_record || group;
    if (group && !group->tests.empty()) {
      listed.notes.push_back(
          fmt::format("lit's own record lists {} there.", report::wording::counted(group->tests.size(), "failure")));
      listed.groups.push_back(std::move(*group));
    }
  }
  if (!has_record || (foreign > 0 && listed.groups.empty())) throw no_earlier_run(folder, foreign > 0);
  if (listed.groups.empty() && listed.notes.empty())
    listed.notes.emplace_back(request.paths.empty()
                                  ? "Nothing failed in the last run, so there is nothing to run again."
                                  : "None of the listed failures is under those paths.");
  return listed;
}

void remember_lit(const LitOptions& lit, const suite::lit::Selection& selection, suite::TestList& list) {
  if (lit.lit.empty()) return;
  for (const fs::path& path : selection.paths) list.lits[suite::lit::suite_root(path)] = selection.program;
}

}  // namespace cli
