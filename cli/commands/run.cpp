#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/options/pair_command.hpp"
#include "cli/options/state.hpp"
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

class RunCommand {
 public:
  Options options() {
    Options table = lit_.table();
    table.insert(
        table.end(),
        {text_option("filter", "REGEX", "run only the tests whose names it matches", filter_),
         switch_option("failed", "run only the tests that are listed as failing, or those of them under PATH",
                       only_failed_),
         text_option("junit", "FILE", "also write lit's JUnit XML there", junit_path_),
         timeout_option("the time for each explanation; for tests, use `-- --timeout=N`", options_.timeout),
         all_option(options_.text),
         switch_option("audit", "also lint each test, and audit each FileCheck call", wants_audit_),
         switch_option("fix", "with --audit: mend the dead checks that then pass on every RUN line", wants_fix_),
         reproducers_option(reproducers_)});
    std::ranges::move(state_.table(), std::back_inserter(table));
    std::ranges::move(rules_.table(), std::back_inserter(table));
    std::ranges::move(scope_.table(), std::back_inserter(table));
    return table;
  }

  int run(const CommandLine& request) {
    if (!wants_audit_ && (request.format == Format::Sarif || !reproducers_.empty() || wants_fix_ || scope_.is_used()))
      throw checks::UserError(
          "--format=sarif, --reproducers, --fix and the flags that narrow the findings need --audit");
    if (!junit_path_.empty()) require_room_for_junit();
    options_.format = request.format;
    options_.text.style =
        request.format == Format::Text ? request.style() : report::Style{.coloured = request.format == Format::Html};
    options_.text.style.columns -= 2;
    options_.threads = threads_for(lit_.jobs);
    if (only_failed_) listed_ = state_.listed(request, lit_);
    if (only_failed_ && listed_.tests.empty()) return finish({.notes = listed_.notes}, request);
    suite::lit::Selection selection = only_failed_ ? listed_.selection : lit_.selection(request);

    if (wants_audit_) {
      // A run may be long, so these must fail before it.
      rules_.check_names();
      for (const fs::path& path : selection.paths) static_cast<void>(rules_.config_for(path / "test"));
      scope_.prepare(fs::current_path());
    }

    const suite::RunFolder folder = state_.start_run();
    report::RunReport report = make_report(run_lit(request.invocation, selection, folder), options_);
    report.folder = shown_path(folder.path());
    if (wants_audit_) {
      report.audit = audit_suite(report.results, rules_, scope_, {options_.timeout, options_.threads, wants_fix_});
      if (reproducers_.empty()) {
        write_reproducers(*report.audit, report.folder + "/reproducers", folder.room());
      } else {
        write_reproducers(*report.audit, reproducers_);
      }
    }
    report.state_flag = state_.flag();
    if (report.results.total() > 0) save(report, selection, folder);
    report.notes.insert(report.notes.begin(), listed_.notes.begin(), listed_.notes.end());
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

  suite::Results run_lit(const Invocation& invocation, suite::lit::Selection& selection,
                         const suite::RunFolder& folder) const {
    const os::HeldSignals signals;
    try {
      Progress progress;
      suite::lit::Settings settings = lit_.settings(invocation, signals, progress);
      settings.output_folder = folder.path();
      if (wants_audit_) settings.record = suite::Record::All;
      settings.filter = filter_;
      settings.only = suite::names_of(listed_.tests);
      const suite::lit::Driver driver{selection, settings};
      selection = driver.selection();
      return run_suite(driver, folder);
    } catch (const suite::lit::Interrupted&) {
      print(Stream::Error, "whycheck: interrupted. lit was stopped, and the earlier list of failures is kept.\n");
      throw;
    }
  }

  void save(report::RunReport& report, const suite::lit::Selection& selection, const suite::RunFolder& folder) const {
    std::vector<FailedTest> failures;
    failures.reserve(report.failures.size());
    for (const report::ReportedFailure& each : report.failures) failures.push_back(each.failure.test);
    const std::size_t listed = state_.record(folder, selection, report.results.tests_run, std::move(failures));
    report.others_listed = listed - report.failures.size();
    suite::ReviewNotes notes;
    try {
      if (listed > 0) notes = suite::read_review_notes(state_.folder);
    } catch (const checks::UserError& damaged) {
      report.notes.push_back(std::string{damaged.what()} + ", so `review` will ask again about what was rejected.");
    }
    // The numbers are those that were last shown, so a run that shows none leaves them as they are.
    if (!report.failures.empty()) notes.numbering = report.causes.numbering();
    folder.save(notes);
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
  StateOptions state_;
  bool only_failed_ = false;
  bool wants_audit_ = false;
  bool wants_fix_ = false;
  RuleOptions rules_;
  ScopeOptions scope_;
  std::string reproducers_;
  ListedFailures listed_;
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
