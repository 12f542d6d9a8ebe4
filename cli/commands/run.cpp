#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/pair_command.hpp"
#include "cli/options/state.hpp"
#include "cli/run/changed_tests.hpp"
#include "cli/run/run_audit.hpp"
#include "cli/run/run_report.hpp"
#include "report/findings/findings.hpp"
#include "report/run/run.hpp"
#include "report/short.hpp"
#include "report/wording.hpp"
#include "suite/replace_file.hpp"
#include "suite/run.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_failures_shown = 5;

std::string without_colour(const std::string& text) {
  return boost::regex_replace(text, boost::regex{"\033\\[[0-9;]*m"}, "");
}

/// The results of all starts of lit as one, with the files of each failure kept.
suite::Results merged(std::vector<suite::Results> runs, suite::RunFolder& folder) {
  suite::Results results;
  for (suite::Results& each : runs) results.add(std::move(each));
  folder.write("lit.log", results.lit_log);
  if (!results.junit.empty()) folder.write("junit.xml", results.junit);
  for (std::size_t index = 0; index < results.failures.size(); ++index) folder.keep(results.failures[index], index + 1);
  return results;
}

class RunCommand {
 public:
  Options options() {
    Options table = lit_.table();
    table.insert(
        table.end(),
        {text_option("filter", "REGEX", "run only the tests whose names it matches", filter_),
         switch_option("failed", "run only the tests that are listed as failing, or those of them under PATH",
                       only_failed_),
         switch_option("only-remember", "only keep the passing outputs, as of an old build's --lit, for later diffs",
                       only_remembers_),
         text_option("junit", "FILE", "also write lit's JUnit XML there", junit_path_),
         timeout_option("the time for each explanation; for tests, use `-- --timeout=N`", options_.timeout),
         all_option(options_.text),
         switch_option("audit", "also lint each test, and audit each FileCheck call; with --changed, audit the change",
                       wants_audit_),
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
    if (only_remembers_ && (wants_audit_ || !junit_path_.empty()))
      throw checks::UserError("--only-remember reports nothing, so it does not go with --audit or --junit");
    if (!junit_path_.empty()) require_room_for_junit();
    options_.format = request.format;
    options_.text.style =
        request.format == Format::Text ? request.style() : report::Style{.coloured = request.format == Format::Html};
    options_.text.style.columns -= 2;
    options_.threads = threads_for(lit_.jobs);
    if (only_failed_) listed_ = state_.listed(request, lit_);
    if (only_failed_ && listed_.groups.empty()) return finish({.notes = listed_.notes}, request);
    if (wants_audit_) scope_.prepare(fs::current_path());
    CommandLine line = request;
    if (scope_.changes() != nullptr && !only_failed_) {
      changed_ = changed_tests(*scope_.changes(), listed_.notes);
      if (changed_.empty()) {
        listed_.notes.emplace_back("There is no changed test to run.");
        return finish({.notes = listed_.notes, .audit = report::FindingsReport{}}, request);
      }
      // Paths that have none of them may be in a build folder, and only lit knows what they stand for.
      std::vector<std::string> named = changed_;
      std::erase_if(named, [&](const std::string& test) {
        return !line.paths.empty() && !suite::is_under({"", test}, line.paths);
      });
      if (!named.empty()) line.paths = outermost_folders(changed_ = named);
    }
    if (!only_failed_) listed_.groups.push_back({state_.selection(line, lit_, listed_.notes)});

    if (wants_audit_) {
      // A run may be long, so these must fail before it.
      rules_.check_names();
      for (const fs::path& path : listed_.groups.front().selection.paths)
        static_cast<void>(rules_.config_for(path / "test"));
    }

    suite::RunFolder folder = state_.start_run();
    std::vector<suite::Results> runs = run_lit(request.invocation, folder);
    std::size_t remembered = 0;
    for (const suite::Results& each : runs)
      remembered += folder.passed_outputs().remember(each, folder.new_calls_folder(), options_.threads);
    if (only_remembers_) {
      std::size_t failing = 0;
      for (const suite::Results& each : runs) failing += each.failures.size();
      listed_.notes.push_back(fmt::format(
          "Remembered {}. Generated checks need none, and {} with this lit too. The list of failures is as it was.",
          report::wording::counted(remembered, "passing output"),
          report::wording::counted(failing, "test") + " failed"));
      return finish({.notes = listed_.notes}, request);
    }
    const std::size_t listed = list_failures(runs, folder);
    report::RunReport report = make_report(merged(std::move(runs), folder), folder.passed_outputs(), options_);
    report.others_listed = listed - std::min(listed, report.failures.size());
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
    if (report.results.total() > 0) save_numbers(report, listed, folder);
    report.notes.insert(report.notes.begin(), listed_.notes.begin(), listed_.notes.end());
    if (request.format == Format::Text && !options_.text.all && report.failures.size() > most_failures_shown)
      report.details_file = shown_path(folder.write("report.txt", without_colour(report::render_text(report, {}))));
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

  std::vector<suite::Results> run_lit(const Invocation& invocation, suite::RunFolder& folder) const {
    const os::HeldSignals signals;
    try {
      Progress progress;
      std::vector<suite::Results> runs;
      for (const suite::TestGroup& group : listed_.groups) {
        suite::lit::Settings settings = lit_.settings(invocation, signals, progress);
        settings.calls_folder = folder.new_calls_folder();
        settings.audits = wants_audit_;
        if (wants_audit_) settings.record = suite::Record::All;
        settings.filter = filter_;
        for (const suite::ListedTest& each : group.tests) settings.only.push_back(each.test.name);
        settings.changed = changed_;
        // A filter need not match a test of each group.
        if (listed_.groups.size() > 1) settings.last_arguments.emplace_back("--allow-empty-runs");
        runs.push_back(suite::run_suite(suite::lit::Driver{group.selection, settings}));
      }
      return runs;
    } catch (const suite::lit::Interrupted&) {
      print(Stream::Error, "whycheck: interrupted. lit was stopped, and the earlier list of failures is kept.\n");
      throw;
    }
  }

  /// Brings the list up to date, with the record of each failure, and returns how many failures it then has.
  std::size_t list_failures(const std::vector<suite::Results>& runs, suite::RunFolder& folder) const {
    std::size_t listed = 0;
    folder.change_list([&](suite::TestList& list) {
      for (const suite::Results& results : runs) {
        remember_lit(lit_, results.selection, list);
        if (!results.has_executed) continue;
        suite::TestGroup group{results.selection};
        for (const suite::RanTest& test : results.tests) {
          const suite::Failure* failure = results.failure_of(test);
          suite::ListedTest& entry = group.tests.emplace_back(entry_for(test, failure != nullptr));
          if (failure == nullptr) continue;
          suite::TestRecord record = record_of(test, failure, suite::Record::Failures);
          entry.record = folder.keep(record);
        }
        list.forget(results.shards);
        list.add(std::move(group));
      }
      for (const suite::TestGroup& group : list.groups) {
        for (const suite::ListedTest& each : group.tests)
          listed += each.fails && state_.is_here(each.test, group.selection) ? 1U : 0U;
      }
    });
    return listed;
  }

  void save_numbers(report::RunReport& report, std::size_t listed, const suite::RunFolder& folder) const {
    suite::ReviewNotes notes;
    try {
      if (listed > 0) notes = suite::read_review_notes(state_.folder);
    } catch (const checks::UserError& damaged) {
      report.notes.push_back(std::string{damaged.what()} + ", so `review` will ask again about what was rejected.");
    }
    // The numbers are those that were last shown, so a run that shows none leaves them as they are.
    if (!report.failures.empty()) notes.numbering = report.causes.numbering;
    folder.save(notes);
  }

  [[nodiscard]] int finish(const report::RunReport& report, const CommandLine& request) const {
    const auto junit = [&] {
      return report.results.total() > 0 ? report.results.junit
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
  bool only_remembers_ = false;
  bool wants_audit_ = false;
  bool wants_fix_ = false;
  RuleOptions rules_;
  ScopeOptions scope_;
  std::string reproducers_;
  ListedFailures listed_;
  std::vector<std::string> changed_;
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
