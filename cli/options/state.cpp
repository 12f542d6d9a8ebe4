#include "cli/options/state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/run_lines/shell.hpp"
#include "suite/failure_list.hpp"

namespace cli {

Options StateOptions::table() {
  return {text_option("state", "FOLDER", "where logs, inputs and the list of failures are kept (default: .whycheck)",
                      folder),
          number_option("state-size", "MEGABYTES", "how much may be kept there (default: 256)", megabytes)};
}

std::string StateOptions::flag() const {
  return folder == StateOptions{}.folder ? "" : " --state " + checks::shell_word(folder);
}

ListedFailures StateOptions::listed(const CommandLine& request, const LitOptions& lit) const {
  for (const std::string& path : request.paths) {
    if (!std::filesystem::exists(path))
      throw checks::UserError("there is no file or folder '" + path + "'", "no-such-path");
  }
  std::optional<suite::LastRun> last = suite::read_last_run(folder);
  if (!last)
    throw checks::UserError{"there is no earlier run in '" + folder + "'", "no-earlier-run",
                            "Run `whycheck run PATH` first, from this folder."};
  ListedFailures listed{std::move(last->selection), {}, {}};
  for (suite::FailedTest& test : last->failures) {
    if (!test.file.empty() && !exists(test.file)) {
      listed.notes.push_back(fmt::format("{} failed in the last run, and no longer exists.", shown_path(test.file)));
    } else if (suite::is_under(test, request.paths)) {
      listed.tests.push_back(std::move(test));
    }
  }
  if (listed.tests.empty() && listed.notes.empty())
    listed.notes.emplace_back(last->failures.empty()
                                  ? "Nothing failed in the last run, so there is nothing to run again."
                                  : "None of the listed failures is under those paths.");
  if (!lit.lit.empty()) listed.selection.program = suite::lit::find_lit(lit.lit);
  std::ranges::copy(request.passed_on, std::back_inserter(listed.selection.arguments));
  return listed;
}

std::size_t StateOptions::record(const suite::RunFolder& run, const suite::lit::Selection& selection,
                                 const std::vector<std::string>& tests_run,
                                 std::vector<suite::FailedTest> failures) const {
  std::optional<suite::LastRun> earlier;
  try {
    earlier = suite::read_last_run(folder);
  } catch (const checks::UserError&) {  // NOLINT(bugprone-empty-catch): a run must be able to replace a damaged list.
  }
  const suite::LastRun list = suite::list_after(std::move(earlier), selection, tests_run, std::move(failures));
  run.save_as_last(list);
  return list.failures.size();
}

}  // namespace cli
