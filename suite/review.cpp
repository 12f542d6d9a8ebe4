#include "suite/review.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checks/generate/verify.hpp"
#include "checks/pair.hpp"
#include "oracle/explain.hpp"
#include "os/files.hpp"
#include "semantics/parse/scanner.hpp"
#include "semantics/printable.hpp"
#include "suite/parallel.hpp"

namespace suite {
namespace {

using checks::UserError;
using checks::accept::Concession;
using checks::accept::Hunk;

std::vector<checks::Reader> readers_of(const ReviewedFile& file) {
  std::vector<checks::Reader> calls;
  calls.reserve(file.calls.size());
  for (const ReviewedCall& call : file.calls)
    calls.push_back(
        {.options = call.options, .output = call.output, .origin = call.origin, .old_input = call.old_output});
  return calls;
}

/// Tells the user beforehand what the gate would say of each hunk.
void mark_untried_readers(ReviewedFile& file) {
  for (const checks::Reader& reader : unseen_readers(file.source, readers_of(file), file.elsewhere)) {
    for (Hunk& hunk : file.hunks) {
      const auto is_edited = [&](std::string_view prefix) { return hunk.prefixes.contains(std::string{prefix}); };
      const bool is_read = file.regenerated
                               ? !file.regenerated->untried().empty()
                               : std::ranges::any_of(semantics::parse::check_prefixes(reader.options), is_edited);
      if (!is_read) continue;
      hunk.concessions.insert(Concession::UntriedReader);
      file.untried.insert(*reader.origin);
    }
  }
}

/// The checks of `update` are not edited but generated anew, which makes one hunk of the whole file. Returns false if
/// that would lose a check that was added by hand.
bool regenerate(ReviewedFile& file, semantics::Deadline deadline) try {
  Hunk hunk{.line = semantics::Line{1}};
  std::vector<checks::generate::RecordedCall> calls;
  for (const ReviewedCall& call : file.calls) {
    calls.push_back({call.options, call.output});
    checks::Pair pair{file.source, call.options};
    pair.set_input({"input", call.output});
    const oracle::Diff diff = oracle::explain(pair.file(), pair.input(), deadline, oracle::Confirmation::None).diff;
    const auto changes =
        checks::causes::changes_of(pair.file(), pair.input(), outputs::Reading{pair.input().text()}, diff);
    std::ranges::copy(changes | std::views::join, std::back_inserter(hunk.changes));
    if (std::ranges::any_of(diff.edits, [](const oracle::Edit& edit) { return !edit.function.empty(); }))
      hunk.concessions.insert(Concession::DeletesFunction);
  }
  if (hunk.changes.empty()) return true;
  const checks::generate::Rewritten rewritten = checks::generate::rewrite(file.source, calls, {.keeps_scope = true});
  file.regenerated = verify(file.source, rewritten, rewritten, calls, {}, file.elsewhere).text;
  hunk.splices = {{0, file.source.text().size(), rewritten.text}};
  file.hunks = {std::move(hunk)};
  return true;
} catch (const UserError& refusal) {
  if (refusal.code != "not-generated") throw;
  return false;
}

/// Throws UserError.
void find_hunks(ReviewedFile& file, std::chrono::duration<double> timeout) try {
  const semantics::Deadline deadline = semantics::deadline_after(timeout * file.calls.size());
  if (!checks::generate::has_note(file.source.text()) || !regenerate(file, deadline)) {
    checks::accept::Proposal proposal = checks::accept::propose(file.source, readers_of(file), deadline);
    file.hunks = std::move(proposal.hunks);
    file.readers = std::move(proposal.calls);
  }
  for (Hunk& hunk : file.hunks) {
    // A check that only has to step over a line has no edit in the diff.
    if (hunk.changes.empty())
      hunk.changes.push_back(std::make_shared<const checks::causes::Change>(
          checks::causes::Change{.gist = {oracle::Edit::Op::Extra}, .check_line = hunk.line}));
  }
  mark_untried_readers(file);
  file.states.resize(file.hunks.size());
} catch (const std::logic_error& bug) {
  throw UserError{std::string{"a bug in whycheck kept it from finding an edit: "} + bug.what(), "internal"};
} catch (const std::exception&) {
  throw checks::current_error();
}

UserError with_readers(const UserError& refusal, const ReviewedFile& file) {
  std::set<std::string> tests;
  for (const ReviewedCall& call : file.calls)
    tests.emplace(semantics::base_name(call.origin.test.empty() ? file.source.name() : call.origin.test));
  const std::string where = tests.size() == 1 && file.calls.front().origin.test.empty()
                                ? ""
                                : fmt::format(" (in {}, which is read by {})", semantics::base_name(file.source.name()),
                                              fmt::join(tests, ", "));
  return UserError{
      refusal.what() + where, refusal.code,
      refusal.hint + " If they should agree, the tool has been rebuilt since `whycheck run`, or is not deterministic."};
}

/// What a hunk takes out and puts in.
std::string text_of(const Hunk& hunk, const semantics::Source& source) {
  std::string text;
  for (const semantics::Splice& splice : hunk.splices)
    text += fmt::format("-{}\n+{}\n", source.text().substr(splice.begin, splice.end - splice.begin), splice.text);
  return semantics::printable(text);
}

void note_findings(const Causes& causes, ReviewedFile& file, std::size_t index) {
  Hunk& hunk = file.hunks[index];
  ReviewedHunk& state = file.states[index];
  std::set<std::string> shared_marks;
  for (const ChangePtr& change : std::set<ChangePtr>{hunk.changes.begin(), hunk.changes.end()}) {
    const Finding& finding = causes.findings.at(change);
    state.causes.insert(finding.causes.begin(), finding.causes.end());
    state.keys.insert(finding.keys.begin(), finding.keys.end());
    if (finding.suspect) state.suspects.push_back(*finding.suspect);
    const std::string_view check =
        semantics::trim(file.source.text_of(std::max(change->check_line, semantics::Line{1})));
    const auto mark = [&](const std::string& words) {
      return semantics::printable(fmt::format("{}\t{}\t{}", change->function, check, words));
    };
    for (const std::string& words : finding.marks) (finding.is_shared ? shared_marks : state.marks).insert(mark(words));
    for (const Gist& gist : remainders_of(*change, {.was = change->was, .is = change->is}))
      state.other_marks.insert(mark(key_of(gist)));
  }
  std::ranges::sort(state.suspects, {}, [](const Suspect& each) { return each.change->check_line; });
  state.other_marks.insert(text_of(hunk, file.source));
  if (!state.marks.empty()) return;
  state.marks = std::move(shared_marks);
  // A line that has changed just as those of other tests have is the check's own line.
  if (hunk.concessions.erase(Concession::UnlikeLine) > 0 && !hunk.witnesses.empty())
    hunk.concessions.insert(Concession::Weaker);
}

class ReviewPlanner {
 public:
  ReviewPlanner(std::vector<ReviewedTest> tests, const ReviewSettings& settings)
      : settings_(settings), review_{std::move(tests)} {}

  Review plan(Neighbours& neighbours) && {
    for (const ReviewedTest& test : review_.tests) {
      for (const RecordedOutput& call : test.record.calls) {
        if (!call.has_failed || test.is_bystander || test.record.obstacle || files_.contains(call.check_file)) continue;
        ReviewedFile& file =
            review_.files.emplace_back(ReviewedFile{{call.check_file, os::read_file(call.check_file)}});
        file.elsewhere = neighbours.readers_of(call.check_file);
        files_[call.check_file] = &file;
      }
    }
    for (std::size_t test = 0; test < review_.tests.size(); ++test) add_calls(test);
    for (const ReviewedTest& test : review_.tests) add_as_untried(test);
    find_all_hunks();
    sort_by_cause();
    return std::move(review_);
  }

 private:
  void add_calls(std::size_t index) {
    const ReviewedTest& test = review_.tests[index];
    if (test.record.obstacle) return;
    const std::string path = os::real_path(test.entry.test.file);
    for (const RecordedOutput& call : test.record.calls) {
      if (!files_.contains(call.check_file)) continue;
      ReviewedFile& file = *files_.at(call.check_file);
      file.calls.push_back(
          {index, {path == file.source.name() ? "" : path, call.run_line}, call.options, os::read_file(call.input)});
      if (call.has_failed)
        file.calls.back().old_output = settings_.passed.find({path, call.run_line, call.check_file, call.options});
      if (file.tests.empty() || file.tests.back() != index) file.tests.push_back(index);
    }
  }

  /// A test that is known to read a file, but gave no output now, may read any of its checks.
  void add_as_untried(const ReviewedTest& test) {
    if (!test.record.obstacle && !test.record.calls.empty()) return;
    for (const std::filesystem::path& path : test.entry.reads) {
      if (!files_.contains(path)) continue;
      ReviewedFile& file = *files_.at(path);
      const checks::RunLine origin{os::real_path(test.entry.test.file)};
      const auto is_named = [&](const checks::Reader& each) { return each.origin->test == origin.test; };
      if (std::ranges::any_of(file.elsewhere, is_named)) continue;
      for (const ReviewedCall& call : file.calls) file.elsewhere.push_back({call.options, std::nullopt, origin, false});
    }
  }

  void find_all_hunks() {
    for_each_index(review_.files.size(), settings_.threads, settings_.progress, [&](std::size_t index) {
      ReviewedFile& file = review_.files[index];
      try {
        find_hunks(file, settings_.timeout);
      } catch (const UserError& refusal) {
        file.hunks.clear();
        file.refusal = refusal.code == "shared-check" ? with_readers(refusal, file) : refusal;
      }
    });
    for (const ReviewedFile& file : review_.files) {
      for (const std::size_t test : file.tests) {
        if (file.refusal) review_.tests[test].record.obstacle = file.refusal;
      }
    }
    std::erase_if(review_.files, [](const ReviewedFile& file) { return file.hunks.empty(); });
    std::ranges::sort(review_.files, {}, [](const ReviewedFile& file) { return file.source.name(); });
  }

  void sort_by_cause() {
    std::vector<Symptoms> symptoms;
    symptoms.reserve(review_.tests.size());
    for (const ReviewedTest& test : review_.tests)
      symptoms.push_back(
          {identity_of(test.entry.test), {}, test.is_bystander ? std::vector<std::string>{} : test.record.errors});
    for (const ReviewedFile& file : review_.files) {
      for (const std::size_t test : file.tests) {
        if (review_.tests[test].is_bystander) continue;
        for (const Hunk& hunk : file.hunks) std::ranges::copy(hunk.changes, std::back_inserter(symptoms[test].changes));
      }
    }
    review_.causes = find_causes(symptoms, settings_.numbering);
    for (ReviewedFile& file : review_.files) {
      for (std::size_t index = 0; index < file.hunks.size(); ++index) note_findings(review_.causes, file, index);
    }
  }

  const ReviewSettings& settings_;
  std::map<std::filesystem::path, ReviewedFile*> files_;
  Review review_;
};

}  // namespace

DiffCounts Review::diffs() const {
  DiffCounts counts;
  for (const ReviewedFile& file : files) {
    if (file.regenerated) ++counts.guessed;
    for (const checks::Reader& call : file.readers) {
      if (call.old_output && call.old_output->is_wrong) ++(call.old_input ? counts.remembered : counts.guessed);
    }
  }
  return counts;
}

std::size_t ReviewedFile::count(ReviewedHunk::Decision decision) const {
  return static_cast<std::size_t>(std::ranges::count(states, decision, &ReviewedHunk::decision));
}

checks::ApprovedText ReviewedFile::approved() const try {
  if (regenerated) return *regenerated;
  if (scripted) return *scripted;
  std::vector<bool> is_accepted;
  is_accepted.reserve(states.size());
  for (const ReviewedHunk& state : states) is_accepted.push_back(state.decision == ReviewedHunk::Decision::Accepted);
  return checks::accept::approve(source, {hunks, readers}, elsewhere, is_accepted,
                                 semantics::deadline_after(checks::generate::time_to_verify));
} catch (const semantics::LimitReached&) {
  throw checks::current_error();
}

bool ReviewedFile::may_break_untried() const {
  for (std::size_t index = 0; index < hunks.size(); ++index) {
    if (states[index].decision == ReviewedHunk::Decision::Accepted &&
        hunks[index].concessions.contains(Concession::UntriedReader))
      return true;
  }
  return false;
}

Review plan_review(std::vector<ReviewedTest> tests, Neighbours& neighbours, const ReviewSettings& settings) {
  return ReviewPlanner{std::move(tests), settings}.plan(neighbours);
}

}  // namespace suite
