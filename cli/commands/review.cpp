#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/options/state.hpp"
#include "cli/review/dialogue.hpp"
#include "cli/review/summary.hpp"
#include "report/review/review.hpp"
#include "report/wording.hpp"
#include "suite/llvm_script.hpp"
#include "suite/parallel.hpp"
#include "suite/recheck.hpp"

namespace cli {
namespace {

class ReviewCommand {
 public:
  Options options() {
    Options table{
        list_option("accept", "all|N,M", "accept these causes without asking", asked_),
        switch_option("diff", "print the patch, and write nothing; without --accept, of all causes", only_shows_),
        switch_option("force", "with --accept or --diff: also make the edits that give something up", force_),
        text_option("llvm-utils", "DIR", "the folder of LLVM's update scripts, if it is not in the tests' source tree",
                    llvm_utils_),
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
    const suite::ReviewNotes notes = suite::read_review_notes(state_.folder);
    if (listed.groups.empty()) return finish({.review = {}, .notes = listed.notes}, request, false);
    suite::RunFolder folder = state_.start_run();
    if (!request.paths.empty() && !lit_.lit.empty())
      folder.change_list([&](suite::TestList& list) { remember_lit(lit_, listed.groups.front().selection, list); });
    suite::Review review = plan(request, listed, notes, folder);
    for (const std::size_t number : numbers) {
      if (number > std::max(notes.numbering.size(), review.causes.numbering.size()))
        throw checks::UserError(fmt::format("there is no cause {}", number), "usage",
                                "`whycheck review --diff` lists the causes.");
    }
    Decisions decisions{review, notes.rejected};
    ReviewSummary summary{
        .review = review, .has_written = !only_shows_, .notes = listed.notes, .state_flag = state_.flag()};
    for (const suite::ReviewedTest& each : review.tests)
      summary.names.push_back(each.entry.test.file.empty() ? each.entry.test.name : shown_path(each.entry.test.file));
    for (const std::size_t number : numbers) {
      if (std::ranges::count(review.causes.all, number, &suite::Cause::number) == 0)
        summary.notes.push_back(fmt::format(
            "Cause {} is gone: no failure there has its changes now. `whycheck review --diff` lists the causes.",
            number));
    }
    const bool asks =
        asked_.empty() && request.format == Format::Text && is_terminal(Stream::In) && is_terminal(Stream::Out);
    {
      const os::HeldSignals signals;
      const bool goes_on = !asks || ask_about_causes(review, summary.names, decisions, request.style(), signals);
      accept_asked(review, numbers, decisions);
      if (!signals.is_pending()) ask_scripts(review, signals, summary);
      decisions.close_all(!only_shows_);
      if (force_) note_what_is_given_up(review, summary, request.format == Format::Json);
      folder.save({review.causes.numbering, only_shows_ ? notes.rejected : decisions.rejected(notes.rejected)});
      if (goes_on && !only_shows_ && !signals.is_pending()) {
        Progress progress;
        suite::TestRunner runner{folder, lit_.settings(request.invocation, signals, progress)};
        summary.reruns = recheck(review, runner);
      }
    }
    return finish(summary, request, !asks && (asked_.empty() || only_shows_));
  }

 private:
  [[nodiscard]] std::set<std::size_t> asked_numbers() const {
    std::set<std::size_t> numbers;
    for (const std::string_view word : asked_) {
      std::size_t number = 0;
      if (word == "all") continue;
      if (std::string_view rest = word; !semantics::consume_number(rest, number) || !rest.empty() || number == 0)
        throw checks::UserError(fmt::format("--accept takes `all` or the numbers of causes, and not '{}'", word));
      numbers.insert(number);
    }
    return numbers;
  }

  [[nodiscard]] suite::Review plan(const CommandLine& request, const ListedFailures& listed,
                                   const suite::ReviewNotes& notes, suite::RunFolder& folder) const {
    Progress progress;
    suite::Neighbours neighbours;
    std::vector<suite::ReviewedTest> tests;
    {
      const os::HeldSignals signals;
      suite::TestRunner runner{folder, lit_.settings(request.invocation, signals, progress)};
      tests = gather(listed.groups, listed.others, runner, neighbours);
    }
    return plan_review(std::move(tests), neighbours,
                       {notes.numbering, folder.passed_outputs(), timeout_, threads_for(lit_.jobs),
                        [&](std::size_t done, std::size_t total) { progress.show("files compared", done, total); }});
  }

  void ask_scripts(suite::Review& review, const os::HeldSignals& signals, ReviewSummary& summary) const {
    Progress progress;
    suite::for_each_index(
        review.files.size(), threads_for(lit_.jobs),
        [&](std::size_t done, std::size_t total) { progress.show("files written", done, total); },
        [&](std::size_t index) {
          if (!signals.is_pending()) ask_llvm_script(review, review.files[index], llvm_utils_);
        });
    const auto has_fault = [](const suite::ReviewedFile& file) { return !file.script_fault.empty(); };
    const auto first = std::ranges::find_if(review.files, has_fault);
    if (first != review.files.end())
      summary.notes.push_back(fmt::format(
          "LLVM's script was not followed in {}, which got whycheck's edits. In {}, {}.",
          report::wording::counted(static_cast<std::size_t>(std::ranges::count_if(review.files, has_fault)), "file"),
          shown_path(first->source.name()), report::abridged(first->script_fault, 200)));
  }

  static void note_what_is_given_up(const suite::Review& review, ReviewSummary& summary, bool lists_all) {
    constexpr std::size_t most_shown = 10;
    std::size_t files = 0;
    for (const suite::ReviewedFile& file : review.files) {
      std::vector<checks::accept::Hunk> hunks;
      for (std::size_t index = 0; index < file.hunks.size(); ++index) {
        if (file.states[index].decision == suite::ReviewedHunk::Decision::Accepted) hunks.push_back(file.hunks[index]);
      }
      const std::string said = file.new_text ? report::describe_concessions(hunks) : "";
      if (!said.empty() && (++files <= most_shown || lists_all))
        summary.notes.push_back(fmt::format("Forced in {}: {}", shown_path(file.source.name()), said));
    }
    if (files > most_shown && !lists_all)
      summary.notes.push_back(fmt::format("Edits were forced in {} in all. The JSON has a note on each.",
                                          report::wording::counted(files, "file")));
  }

  /// `all` leaves alone what was rejected before. To change your mind, name the cause.
  void accept_asked(const suite::Review& review, const std::set<std::size_t>& numbers, Decisions& decisions) const {
    using Decision = suite::ReviewedHunk::Decision;
    const bool takes_all = std::ranges::count(asked_, "all") > 0;
    std::vector<HunkRef> hunks;
    for (const suite::Cause& cause : review.causes.all) {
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

  /// With --diff, standard output is the patch and nothing else.
  [[nodiscard]] int finish(const ReviewSummary& summary, const CommandLine& request, bool lists_causes) const {
    if (request.format == Format::Json) {
      emit(render_json(summary));
    } else if (only_shows_) {
      for (const suite::ReviewedFile& file : summary.review.files) emit_patch(patch_of(file), request.style());
      print(Stream::Error, render_text(summary, request.style(Stream::Error), lists_causes));
    } else {
      emit(render_text(summary, request.style(), lists_causes));
    }
    return summary.failing().empty() ? status::success : status::failure;
  }

  LitOptions lit_;
  StateOptions state_;
  std::vector<std::string> asked_;
  std::string llvm_utils_;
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
