#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "cli/commands/commands.hpp"
#include "cli/options/state.hpp"
#include "cli/review/dialogue.hpp"
#include "cli/review/summary.hpp"
#include "suite/run.hpp"

namespace cli {
namespace {

class ReviewCommand {
 public:
  Options options() {
    Options table{
        list_option("accept", "all|N,M", "accept these causes without asking", asked_),
        switch_option("diff", "print the patch, and write nothing; without --accept, of all causes", only_shows_),
        switch_option("force", "with --accept or --diff: also give up NOTs, functions and hand-written checks", force_),
        timeout_option("the time for the edits of each FileCheck call", timeout_)};
    std::ranges::move(lit_.table(), std::back_inserter(table));
    std::ranges::move(state_.table(), std::back_inserter(table));
    return table;
  }

  int run(const CommandLine& request) {
    if (only_shows_ && asked_.empty()) asked_ = {"all"};
    if (force_ && asked_.empty())
      throw checks::UserError("--force needs --accept or --diff; on a terminal, each such edit is asked about");
    const std::set<std::size_t> numbers = asked_numbers();
    const ListedFailures listed = state_.listed(request, lit_);
    suite::ReviewNotes notes = suite::read_review_notes(state_.folder);
    suite::Review review = listed.tests.empty() ? suite::Review{} : plan(request, listed, notes);
    for (const std::size_t number : numbers) {
      if (number > std::max(notes.numbering.size(), review.causes.numbering().size()))
        throw checks::UserError(fmt::format("there is no cause {}", number), "usage",
                                "`whycheck review --diff` lists the causes.");
    }
    Decisions decisions{review, notes.rejected};
    ReviewSummary summary{.review = review,
                          .decisions = decisions,
                          .has_written = !only_shows_,
                          .notes = listed.notes,
                          .state_flag = state_.flag()};
    for (const suite::ReviewedTest& each : review.tests) {
      summary.failing.insert(summary.names.size());
      summary.names.push_back(each.test.file.empty() ? each.test.name : shown_path(each.test.file));
    }
    const bool asks =
        asked_.empty() && request.format == Format::Text && is_terminal(Stream::In) && is_terminal(Stream::Out);
    if (!review.tests.empty()) {
      const suite::RunFolder folder = state_.start_run();
      bool goes_on = true;
      {
        const os::HeldSignals signals;
        if (asks) goes_on = ask_about_causes(review, summary.names, decisions, request.style(), signals);
        accept_asked(review, numbers, decisions);
        decisions.close_all(!only_shows_);
        folder.save({review.causes.numbering(), only_shows_ ? notes.rejected : decisions.rejected(notes.rejected)});
      }
      if (goes_on && !only_shows_) rerun(request, listed.selection, folder, summary);
    }
    show(summary, request, !asks && (asked_.empty() || only_shows_));
    return summary.failing.empty() ? status::success : status::failure;
  }

 private:
  [[nodiscard]] std::set<std::size_t> asked_numbers() const {
    std::set<std::size_t> numbers;
    for (const std::string_view word : asked_) {
      std::size_t number = 0;
      if (word == "all") continue;
      if (std::from_chars(word.begin(), word.end(), number).ptr != word.end() || number == 0)
        throw checks::UserError(fmt::format("--accept takes `all` or the numbers of causes, and not '{}'", word));
      numbers.insert(number);
    }
    return numbers;
  }

  [[nodiscard]] suite::Results run_tests(const CommandLine& request, const suite::lit::Selection& selection,
                                         const std::vector<suite::FailedTest>& tests, const suite::RunFolder& folder,
                                         suite::Record record) const {
    const os::HeldSignals signals;
    Progress progress;
    suite::lit::Settings settings = lit_.settings(request.invocation, signals, progress);
    settings.output_folder = folder.path();
    settings.record = record;
    settings.only = suite::names_of(tests);
    return run_suite(suite::lit::Driver{selection, settings}, folder);
  }

  /// lit stops a test at its first failure, so the tests are run with a FileCheck that only records.
  [[nodiscard]] suite::Review plan(const CommandLine& request, const ListedFailures& listed,
                                   const suite::ReviewNotes& notes) const {
    const os::TemporaryFolder scratch;
    const suite::RunFolder folder{scratch.path() / "state", UINTMAX_MAX};
    const suite::Results results = run_tests(request, listed.selection, listed.tests, folder, suite::Record::Only);
    Progress progress;
    return suite::plan_review(
        results, {notes.numbering, timeout_, threads_for(lit_.jobs),
                  [&](std::size_t done, std::size_t total) { progress.show("files compared", done, total); }});
  }

  /// `all` leaves alone what was rejected before. To change your mind, name the cause.
  void accept_asked(const suite::Review& review, const std::set<std::size_t>& numbers, Decisions& decisions) const {
    using Decision = suite::ReviewedHunk::Decision;
    const bool takes_all = std::ranges::count(asked_, "all") > 0;
    std::vector<HunkRef> hunks;
    for (const suite::Cause& cause : review.causes.all()) {
      if (!takes_all && !numbers.contains(cause.number)) continue;
      decisions.accept_cause(cause.number);
      std::ranges::copy(decisions.hunks_of(cause.number, Decision::Open), std::back_inserter(hunks));
      if (numbers.contains(cause.number))
        std::ranges::copy(decisions.hunks_of(cause.number, Decision::Rejected), std::back_inserter(hunks));
    }
    for (const HunkRef hunk : hunks) {
      if (decisions.awaited_by(hunk).empty() && (force_ || !hunk.gives_something_up()))
        hunk.state().decision = Decision::Accepted;
    }
  }

  /// Runs the tests that were touched, and those that seem to need no edit, since only lit can take one off the list.
  void rerun(const CommandLine& request, const suite::lit::Selection& selection, const suite::RunFolder& folder,
             ReviewSummary& summary) const {
    const suite::Review& review = summary.review;
    std::set<std::size_t> chosen = summary.failing;
    for (const suite::ReviewedFile& file : review.files) {
      for (const std::size_t test : file.tests) chosen.erase(test);
    }
    // A test with `not FileCheck` fails only because FileCheck was made to succeed, so those that failed are run too.
    std::erase_if(chosen, [&](std::size_t test) { return review.tests[test].obstacle && !review.tests[test].failure; });
    chosen.insert(summary.decisions.touched_tests().begin(), summary.decisions.touched_tests().end());
    if (chosen.empty()) return;
    std::vector<suite::FailedTest> tests;
    tests.reserve(chosen.size());
    for (const std::size_t test : chosen) tests.push_back(review.tests[test].test);
    suite::Results results = run_tests(request, selection, tests, folder, suite::Record::Failures);
    std::vector<suite::FailedTest> failures;
    std::ranges::transform(results.failures, std::back_inserter(failures), &suite::Failure::test);
    for (const std::size_t test : chosen) {
      const std::string& name = review.tests[test].test.name;
      if (std::ranges::binary_search(results.tests_run, name) &&
          !std::ranges::binary_search(failures, name, {}, &suite::FailedTest::name))
        summary.failing.erase(test);
    }
    static_cast<void>(state_.record(folder, selection, results.tests_run, std::move(failures)));
    summary.rerun = std::move(results);
  }

  /// With --diff, standard output is the patch and nothing else.
  void show(const ReviewSummary& summary, const CommandLine& request, bool lists_causes) const {
    if (request.format == Format::Json) return emit(render_json(summary));
    if (!only_shows_) return emit(render_text(summary, request.style(), lists_causes));
    for (const FileOutcome& outcome : summary.decisions.outcomes()) emit_patch(outcome.patch, request.style());
    print(Stream::Error, render_text(summary, request.style(Stream::Error), lists_causes));
  }

  LitOptions lit_;
  StateOptions state_;
  std::vector<std::string> asked_;
  bool only_shows_ = false;
  bool force_ = false;
  Seconds timeout_ = default_timeout;
};

}  // namespace

Command review_command() {
  const auto command = std::make_shared<ReviewCommand>();
  return {
      .name = "review",
      .title = "go through the failures cause by cause, and accept the right output",
      .usage = "[PATH...] [FLAGS] [-- LIT_ARGS]",
      .description =
          "Sorts the failures that `whycheck run` has listed by cause, and rewrites the checks for the causes that you "
          "accept. On a terminal it asks about each. lit then runs the tests again. Exits with 0 if no failure is "
          "left.",
      .example = "whycheck review --accept 1,2",
      .options = command->options(),
      .takes = Takes::PathsAndWordsForLit,
      .run = [command](const CommandLine& line) { return command->run(line); }};
}

}  // namespace cli
