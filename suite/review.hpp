// Plans `whycheck review`: finds the hunks that would make the recorded calls of the failing tests pass, and sorts
// those by cause. The caller decides which to accept.
#pragma once

#include <deque>
#include <memory>

#include "checks/accept/accept.hpp"
#include "checks/user_error.hpp"
#include "suite/causes.hpp"
#include "suite/failure_list.hpp"
#include "suite/neighbours.hpp"
#include "suite/passed_outputs.hpp"
#include "suite/test_record.hpp"

namespace suite {

struct ReviewedHunk {
  enum class Decision : std::uint8_t { Open, Accepted, Rejected };

  std::set<std::size_t> causes;  ///< By number. All of them must be accepted, unless the hunk itself is.
  std::set<std::string> keys;    ///< As in Finding.
  /// As in Finding, each after the check that it is about. The first are those by which to remember a rejection, and
  /// the second those by which to recognise one.
  std::set<std::string> marks;
  std::set<std::string> other_marks;
  std::vector<Suspect> suspects;
  Decision decision = Decision::Open;
};

struct ReviewedCall {
  std::size_t test;  ///< An index into Review::tests.
  checks::RunLine origin;
  semantics::Options options;
  std::string output;
  std::optional<std::string> old_output;  ///< The last on which it passed.
};

/// A check file, with the calls that tests make on it.
struct ReviewedFile {
  semantics::Source source;  ///< Its name is its real path.
  std::vector<ReviewedCall> calls;
  std::vector<checks::Reader> elsewhere;  ///< As in checks::Rewrite.
  std::vector<std::size_t> tests;         ///< Those of `calls`, each once.
  std::vector<checks::accept::Hunk> hunks;
  std::vector<checks::Reader> readers;  ///< As in accept::Proposal. They point into `calls`.
  std::vector<ReviewedHunk> states;     ///< One for each hunk.
  /// For a test whose checks `update` has generated, the text that it would write. There is then one hunk.
  std::optional<checks::ApprovedText> regenerated;
  /// For a test from one of LLVM's scripts, the accepted hunks as that script writes them, or why its text is no good.
  std::optional<checks::ApprovedText> scripted;
  std::string script_fault;
  bool is_closed = false;             ///< It has been written or edited, so its hunks no longer apply.
  std::set<checks::RunLine> untried;  ///< The RUN lines that read a hunk, and could not be run.
  bool is_edited_by_hand = false;
  /// Once it is closed, the text with its accepted hunks, if there are any and they have passed the gate.
  std::optional<checks::ApprovedText> new_text;
  std::optional<checks::UserError> refusal;  ///< Why its accepted hunks were not written, or were taken back.

  [[nodiscard]] std::size_t count(ReviewedHunk::Decision decision) const;
  /// The file with its accepted hunks. Throws UserError.
  [[nodiscard]] checks::ApprovedText approved() const;
  /// Whether the user has agreed to an edit that is read by a RUN line which could not be run.
  [[nodiscard]] bool may_break_untried() const;
};

struct ReviewedTest {
  ListedTest entry;
  std::shared_ptr<const lit::Selection> selection;
  TestRecord record;
  /// It is not under review, but reads a check file of a test that is.
  bool is_bystander = false;
};

struct Review {
  std::vector<ReviewedTest> tests;
  std::deque<ReviewedFile> files;
  Causes causes;  ///< Their tests are indices into `tests`.

  [[nodiscard]] DiffCounts diffs() const;
};

struct ReviewSettings {
  Numbering numbering;
  PassedOutputs passed;
  std::chrono::duration<double> timeout{};  ///< For each FileCheck call.
  std::size_t threads = 1;
  std::function<void(std::size_t done, std::size_t total)> progress;
};

/// `tests` and `neighbours` are as `gather` leaves them.
[[nodiscard]] Review plan_review(std::vector<ReviewedTest> tests, Neighbours& neighbours,
                                 const ReviewSettings& settings);

}  // namespace suite
