#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/options/lit.hpp"
#include "cli/options/pair_command.hpp"
#include "cli/run/run_audit.hpp"
#include "cli/run/run_report.hpp"
#include "report/findings/findings.hpp"
#include "report/run/run.hpp"
#include "report/short.hpp"
#include "suite/replace_file.hpp"
#include "suite/run.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
using suite::FailedTest;

constexpr const char* default_state = ".whycheck";

class RunCommand {
 public:
  Options options() {
    Options table = lit_.table();
    table.insert(
        table.end(),
        {text_option("filter", "REGEX", "run only the tests whose names it matches", filter_),
         switch_option("failed", "run only the tests that failed last time", only_failed_),
         text_option("junit", "FILE", "also write lit's JUnit XML there", junit_path_),
         text_option("state", "FOLDER", "where logs and inputs are kept (default: .whycheck)", state_),
         number_option("state-size", "MEGABYTES", "how much may be kept there (default: 256)", state_megabytes_),
         timeout_option("the time for each explanation; for tests, use `-- --timeout=N`", options_.timeout),
         all_option(options_.text),
         switch_option("audit", "also lint each test, and audit each FileCheck call", wants_audit_),
         reproducers_option(reproducers_)});
    std::ranges::move(rules_.table(), std::back_inserter(table));
    return table;
  }

  int run(const CommandLine& request) {
    if (!wants_audit_ && (request.format == Format::Sarif || !reproducers_.empty()))
      throw checks::UserError("--format=sarif and --reproducers need --audit");
    if (!junit_path_.empty()) require_room_for_junit();
    options_.format = request.format;
    options_.text.style = request.format == Format::Text ? request.style() : report::Style{};
    options_.text.style.columns -= 2;
    options_.threads = threads_for(lit_.jobs);
    suite::lit::Selection selection = only_failed_ ? earlier_selection(request) : lit_.selection(request);
    if (only_failed_ && wanted_.empty()) return finish({.notes = notes_}, request);

    const suite::RunFolder folder{fs::absolute(state_), state_megabytes_ << 20U};
    report::RunReport report = make_report(run_lit(request.invocation, selection, folder), options_);
    report.folder = shown_path(folder.path());
    if (wants_audit_) {
      report.audit = audit_suite(report.results, rules_.selection(), options_.timeout, options_.threads);
      if (reproducers_.empty()) {
        write_reproducers(*report.audit, report.folder + "/reproducers", folder.room());
      } else {
        write_reproducers(*report.audit, reproducers_);
      }
    }
    report.rerun_command =
        "whycheck run --failed" + (state_ == default_state ? "" : " --state " + checks::shell_word(state_));
    if (report.results.total() > 0) folder.save_as_last({selection, still_failing(report)});
    report.notes.insert(report.notes.begin(), notes_.begin(), notes_.end());
    return finish(report, request);
  }

 private:
  /// Checks the --junit path before the run, which may be long. It refuses to overwrite a file that is not XML, so that
  /// a slip such as `--junit a.ll b.ll` does not destroy a test.
  void require_room_for_junit() const {
    const fs::path path = fs::absolute(junit_path_);
    if (!is_directory(path.parent_path()))
      throw checks::UserError("the folder for '" + junit_path_ + "' does not exist", "no-such-path");
    if (is_regular_file(path) && !fs::is_empty(path) && path.extension() != ".xml" &&
        !os::read_file(path).starts_with("<?xml"))
      throw checks::UserError("'" + junit_path_ + "' is not an XML file, so --junit will not overwrite it");
  }

  suite::lit::Selection earlier_selection(const CommandLine& request) {
    if (!request.paths.empty())
      throw checks::UserError("--failed takes no paths; to run only some of the failures, use --filter");
    std::optional<suite::LastRun> last = suite::read_last_run(state_);
    if (!last) {
      checks::UserError error{"there is no earlier run in '" + state_ + "'", "no-earlier-run"};
      error.hint = "Run `whycheck run PATH` first, from this folder.";
      throw error;
    }
    if (last->failures.empty())
      notes_.emplace_back("Nothing failed in the last run, so there is nothing to run again.");
    for (FailedTest& test : last->failures) {
      if (test.file.empty() || exists(test.file)) {
        wanted_.push_back(std::move(test));
      } else {
        notes_.push_back(fmt::format("{} failed in the last run, and no longer exists.", shown_path(test.file)));
      }
    }
    if (!lit_.lit.empty()) last->selection.program = suite::lit::find_lit(lit_.lit);
    std::ranges::copy(request.passed_on, std::back_inserter(last->selection.arguments));
    return last->selection;
  }

  suite::Results run_lit(const Invocation& invocation, suite::lit::Selection& selection,
                         const suite::RunFolder& folder) const {
    const os::HeldSignals signals;
    try {
      Progress progress;
      suite::lit::Settings settings = lit_.settings(invocation, signals, progress);
      settings.output_folder = folder.path();
      if (wants_audit_) settings.record = suite::Record::All;
      if (!filter_.empty()) settings.last_arguments.push_back("--filter=" + filter_);
      if (only_failed_)
        std::ranges::move(suite::arguments_for_only(wanted_, filter_), std::back_inserter(settings.last_arguments));
      const suite::lit::Driver driver{selection, settings};
      if (!only_failed_) driver.require_paths_to_exist();
      selection = driver.selection();
      return run_suite(driver, folder);
    } catch (const suite::lit::Interrupted&) {
      print(Stream::Error, "whycheck: interrupted. lit was stopped, and the earlier list of failures is kept.\n");
      throw;
    }
  }

  /// The tests for the next `--failed`: this run's failures, and the earlier ones that a filter or a limit kept from
  /// running.
  [[nodiscard]] std::vector<FailedTest> still_failing(const report::RunReport& report) const {
    std::vector<FailedTest> tests;
    std::ranges::copy_if(wanted_, std::back_inserter(tests), [&](const FailedTest& test) {
      return !std::ranges::binary_search(report.results.tests_run, test.name);
    });
    for (const report::ReportedFailure& each : report.failures) tests.push_back(each.failure.test);
    return tests;
  }

  [[nodiscard]] int finish(const report::RunReport& report, const CommandLine& request) const {
    const fs::path junit_file = fs::path{report.folder} / "junit.xml";
    const auto junit = [&] {
      return report.results.total() > 0 ? os::read_file(junit_file)
                                        : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites/>\n";
    };
    if (!junit_path_.empty()) suite::replace_file(junit_path_, junit());
    switch (request.format) {
      case Format::Json: emit(report::json::render(report)); break;
      case Format::Short: emit(report::render_short(report)); break;
      case Format::Html: emit(report::render_html(report)); break;
      case Format::Sarif: emit(report::render_sarif(report.audit.value_or(report::FindingsReport{}))); break;
      case Format::Junit: emit(is_terminal(Stream::Out) ? report::printable_lines(junit()) : junit()); break;
      default: emit(report::render_text(report, request.style()));
    }
    return report.results.status;
  }

  LitOptions lit_;
  ReportOptions options_;
  std::string filter_;
  std::string junit_path_;
  std::string state_ = default_state;
  std::uintmax_t state_megabytes_ = 256;
  bool only_failed_ = false;
  bool wants_audit_ = false;
  RuleOptions rules_;
  std::string reproducers_;
  std::vector<FailedTest> wanted_;
  std::vector<std::string> notes_;
};

}  // namespace

Command run_command() {
  const auto command = std::make_shared<RunCommand>();
  return {.name = "run",
          .title = "run lit tests, and explain each failure",
          .usage = "PATH... [FLAGS] [-- LIT_ARGS]",
          .description =
              "Runs tests through lit, with whycheck's FileCheck, and explains each failure. Tests that have no lit "
              "config get a default one. The exit status is lit's.",
          .example = "whycheck run test/Transforms -j 8 -- --timeout=60",
          .options = command->options(),
          .takes = Takes::PathsAndWordsForLit,
          .formats = {Format::Text, Format::Short, Format::Json, Format::Html, Format::Junit, Format::Sarif},
          .run = [command](const CommandLine& line) { return command->run(line); }};
}

}  // namespace cli
