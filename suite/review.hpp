// Plans `whycheck review`: runs the failing tests to get the output of every RUN line, finds the hunks that would make
// them pass, and sorts those by cause. The caller decides which to accept.
#pragma once

#include <deque>

#include "checks/accept/accept.hpp"
#include "checks/generate/rewrite.hpp"
#include "checks/user_error.hpp"
#include "suite/causes.hpp"
#include "suite/results.hpp"

namespace suite {

struct ReviewedHunk {
  enum class Decision : std::uint8_t { Open, Accepted, Rejected };

  std::set<std::size_t> causes;  ///< By number. All of them must be accepted, unless the hunk itself is.
  Decision decision = Decision::Open;
};

/// A check file, with the calls that the failing tests make on it.
struct ReviewedFile {
  semantics::Source source;  ///< Its name is its real path.
  std::vector<checks::generate::RecordedCall> calls;
  std::vector<std::size_t> tests;  ///< Indices into Review::tests.
  std::vector<checks::accept::Hunk> hunks;
  std::vector<ReviewedHunk> states;  ///< One for each hunk.
  /// For a test whose checks `update` has generated, the text that it would write. There is then one hunk.
  std::optional<checks::ApprovedText> regenerated;
  bool is_closed = false;  ///< It has been written or edited, so its hunks no longer apply.

  [[nodiscard]] std::size_t count(ReviewedHunk::Decision decision) const;
  /// What a hunk takes out and puts in. It identifies the hunk in a later review, wherever its lines are then.
  [[nodiscard]] std::string text_of_hunk(std::size_t index) const;
  /// The file with its accepted hunks. Throws UserError.
  [[nodiscard]] checks::ApprovedText approved() const;
};

struct ReviewedTest {
  FailedTest test;
  /// Why no edit of checks can make it pass, if none can.
  std::optional<checks::UserError> obstacle;
  std::optional<Failure> failure;  ///< Set if the test failed even though every FileCheck was made to succeed.

  [[nodiscard]] bool tool_fails() const { return obstacle && obstacle->code == "tool-failed"; }
};

struct Review {
  std::vector<ReviewedTest> tests;
  std::deque<ReviewedFile> files;
  Causes causes;  ///< Their tests are indices into `tests`.
};

struct ReviewSettings {
  Numbering numbering;
  std::chrono::duration<double> timeout{};  ///< For each FileCheck call.
  std::size_t threads = 1;
  std::function<void(std::size_t done, std::size_t total)> progress;
};

/// `results` must come from a run with Record::Only, whose recorded calls still exist.
[[nodiscard]] Review plan_review(const Results& results, const ReviewSettings& settings);

}  // namespace suite
