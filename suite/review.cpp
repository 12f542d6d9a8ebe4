#include "suite/review.hpp"

#include <algorithm>

#include "checks/generate/verify.hpp"
#include "checks/pair.hpp"
#include "oracle/explain.hpp"
#include "os/files.hpp"
#include "semantics/printable.hpp"
#include "suite/parallel.hpp"
#include "suite/tool_errors.hpp"

namespace suite {
namespace {

using checks::UserError;
using checks::accept::Hunk;

std::vector<checks::GateCall> gate_calls(const ReviewedFile& file) {
  std::vector<checks::GateCall> calls;
  calls.reserve(file.calls.size());
  for (const checks::generate::RecordedCall& call : file.calls) calls.push_back({call.options, call.output});
  return calls;
}

/// The checks of `update` are not edited but generated anew, which makes one hunk of the whole file.
void regenerate(ReviewedFile& file, semantics::Deadline deadline) {
  Hunk hunk{.line = semantics::Line{1}};
  for (const checks::generate::RecordedCall& call : file.calls) {
    checks::Pair pair{file.source, call.options};
    pair.set_input({"input", call.output});
    for (const oracle::Edit& edit :
         oracle::explain(pair.file(), pair.input(), deadline, oracle::Confirmation::None).diff.edits) {
      std::ranges::move(checks::accept::changes_of(pair.input(), edit), std::back_inserter(hunk.changes));
      if (!edit.function.empty()) hunk.concessions.insert(checks::accept::Concession::DeletesFunction);
    }
  }
  if (hunk.changes.empty()) return;
  const checks::generate::Rewritten rewritten =
      checks::generate::rewrite(file.source, file.calls, {.keeps_scope = true});
  file.regenerated = verify(file.source, rewritten, rewritten, file.calls, {}).text;
  hunk.splices = {{0, file.source.text().size(), rewritten.text}};
  file.hunks = {std::move(hunk)};
}

/// Throws UserError.
void find_hunks(ReviewedFile& file, std::chrono::duration<double> timeout) try {
  const semantics::Deadline deadline = semantics::deadline_after(timeout * file.calls.size());
  if (checks::generate::has_note(file.source.text())) {
    regenerate(file, deadline);
  } else {
    file.hunks = checks::accept::find_hunks(file.source, gate_calls(file), deadline);
  }
  for (Hunk& hunk : file.hunks) {
    // A check that only has to step over a line has no edit in the diff.
    if (hunk.changes.empty()) hunk.changes.push_back({.op = oracle::Edit::Op::Extra, .is_distinctive = false});
  }
  file.states.resize(file.hunks.size());
} catch (const std::logic_error& bug) {
  throw UserError{std::string{"a bug in whycheck kept it from finding an edit: "} + bug.what(), "internal"};
} catch (const std::exception&) {
  throw checks::current_error();
}

class ReviewPlanner {
 public:
  ReviewPlanner(const Results& results, const ReviewSettings& settings) : results_(results), settings_(settings) {}

  Review plan() && {
    for (const RanTest& test : results_.tests) {
      indices_.emplace(test.name, review_.tests.size());
      if (!test.file.empty()) indices_.emplace(os::real_path(test.file), review_.tests.size());
      review_.tests.push_back({{test.name, test.file}});
    }
    for (const Failure& failure : results_.failures) {
      // Every FileCheck was made to succeed here, which is no failure of a test that is marked XFAIL.
      if (failure.reason == Reason::UnexpectedPass) continue;
      ReviewedTest& test = review_.tests[indices_.at(failure.test.name)];
      test.failure = failure;
      const bool expects_failure = failure.culprit && checks::is_negated(failure.culprit->words) &&
                                   checks::names_filecheck(*checks::program_of(failure.culprit->words));
      test.obstacle = expects_failure ? UserError{"it has a `not FileCheck`, after which no output can be gathered",
                                                  "not-filecheck", "Use `whycheck accept` on the RUN line that fails."}
                                      : UserError{"a command fails", "tool-failed"};
    }
    for (const std::string& name : results_.unrecorded)
      review_.tests[indices_.at(name)].obstacle =
          UserError{"its RUN lines call another FileCheck than whycheck's, so their output is not seen", "no-call"};
    for (const Call& call : results_.calls) add_call(call);
    find_all_hunks();
    find_causes();
    return std::move(review_);
  }

 private:
  void add_call(const Call& call) {
    const auto index = indices_.find(call.test.empty() ? call.check_path.native() : call.test);
    if (index == indices_.end() || (call.input.empty() && !call.is_disputed)) return;
    ReviewedTest& test = review_.tests[index->second];
    const std::string& verdict = results_.tests[index->second].verdict;
    if (test.obstacle || verdict == "XPASS" || verdict == "XFAIL") return;
    if (call.is_disputed) {
      test.obstacle =
          UserError{"the suite's own FileCheck reads its checks in another way than whycheck does", "other-filecheck"};
      return;
    }
    if (!call.has_source_file()) {
      if (call.status != 0)
        test.obstacle =
            UserError{"its checks are in a file that the test makes, so an edit would not last", "generated-file"};
      return;
    }
    std::string output = os::read_file(call.input);
    if (output.empty() && !call.allows_empty) {
      test.obstacle = UserError{"a command prints nothing for FileCheck to read", "empty-input"};
      return;
    }
    const auto [place, is_new] = files_.try_emplace(call.check_path, review_.files.size());
    if (is_new) review_.files.push_back({{call.check_path, os::read_file(call.checks)}});
    ReviewedFile& file = review_.files[place->second];
    file.calls.push_back({call.options, std::move(output)});
    if (std::ranges::count(file.tests, index->second) == 0) file.tests.push_back(index->second);
  }

  void find_all_hunks() {
    std::vector<std::optional<UserError>> refusals(review_.files.size());
    for_each_index(review_.files.size(), settings_.threads, settings_.progress, [&](std::size_t index) {
      ReviewedFile& file = review_.files[index];
      // An edit must suit every RUN line, and the output of one is missing.
      if (std::ranges::any_of(file.tests, [&](std::size_t test) { return review_.tests[test].obstacle.has_value(); }))
        return;
      try {
        find_hunks(file, settings_.timeout);
      } catch (const UserError& refusal) {
        file.hunks.clear();
        refusals[index] = refusal;
      }
    });
    for (std::size_t index = 0; index < refusals.size(); ++index) {
      for (const std::size_t test : review_.files[index].tests) {
        if (refusals[index]) review_.tests[test].obstacle = refusals[index];
      }
    }
    std::erase_if(review_.files, [](const ReviewedFile& file) { return file.hunks.empty(); });
    std::ranges::sort(review_.files, {}, [](const ReviewedFile& file) { return file.source.name(); });
  }

  void find_causes() {
    std::vector<Symptoms> symptoms;
    symptoms.reserve(review_.tests.size());
    for (const ReviewedTest& test : review_.tests)
      symptoms.push_back(
          {identity_of(test.test), {}, test.tool_fails() ? gist_of(test.failure.value_or(Failure{})) : ""});
    for (const ReviewedFile& file : review_.files) {
      for (const std::size_t test : file.tests) {
        for (const Hunk& hunk : file.hunks) std::ranges::copy(hunk.changes, std::back_inserter(symptoms[test].changes));
      }
    }
    review_.causes = Causes{symptoms, settings_.numbering};
    for (ReviewedFile& file : review_.files) {
      for (std::size_t hunk = 0; hunk < file.hunks.size(); ++hunk) {
        for (const Change& change : file.hunks[hunk].changes)
          file.states[hunk].causes.insert(review_.causes.number_of(symptoms[file.tests.front()].test, change));
      }
    }
  }

  const Results& results_;
  const ReviewSettings& settings_;
  std::map<std::string, std::size_t> indices_;  ///< Of the tests, by name and by path.
  std::map<std::filesystem::path, std::size_t> files_;
  Review review_;
};

}  // namespace

std::size_t ReviewedFile::count(ReviewedHunk::Decision decision) const {
  return static_cast<std::size_t>(std::ranges::count(states, decision, &ReviewedHunk::decision));
}

std::string ReviewedFile::text_of_hunk(std::size_t index) const {
  std::string text;
  for (const semantics::Splice& splice : hunks[index].splices)
    text.append("-")
        .append(source.text().substr(splice.begin, splice.end - splice.begin))
        .append("\n+")
        .append(splice.text)
        .append("\n");
  return semantics::printable(text);
}

checks::ApprovedText ReviewedFile::approved() const try {
  if (regenerated) return *regenerated;
  std::vector<bool> is_accepted;
  is_accepted.reserve(states.size());
  for (const ReviewedHunk& state : states) is_accepted.push_back(state.decision == ReviewedHunk::Decision::Accepted);
  return checks::accept::approve(source, gate_calls(*this), hunks, is_accepted,
                                 semantics::deadline_after(checks::generate::time_to_verify));
} catch (const semantics::LimitReached&) {
  throw checks::current_error();
}

Review plan_review(const Results& results, const ReviewSettings& settings) {
  return ReviewPlanner{results, settings}.plan();
}

}  // namespace suite
