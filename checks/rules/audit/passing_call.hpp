// What the audit rules work on: one FileCheck call that passes, with its matches, and helpers that alter its input and
// run the checks again within a budget.
#pragma once

#include <string>
#include <vector>

#include "checks/edit/draft.hpp"
#include "checks/rules/finding.hpp"
#include "oracle/explain.hpp"

namespace checks::rules {

/// The constructor's arguments must outlive the object. A search that runs well past the deadline throws LimitReached.
class PassingCall {
 public:
  PassingCall(const Draft& checks, const semantics::Source& saved, const semantics::Source& canonical_input,
              const Selection& wanted, semantics::Deadline give_up);

  const Draft& draft;
  const semantics::CheckFile& file;
  const semantics::Source& saved_input;
  const semantics::Source& input;
  const Selection& selection;
  semantics::Deadline deadline;
  oracle::GreedyRun run;

  /// Whether a rule may go on trying inputs. Work is counted in bytes, so that findings do not depend on the machine.
  [[nodiscard]] bool may_try();
  /// Resets the work budget, so that each rule gets its own.
  void start_rule() { work_ = 0; }
  /// Whether `may_try` has ever said no.
  [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }

  /// Both run the checks on another input, which is given as raw bytes and made canonical here.
  [[nodiscard]] bool passes(const std::string& saved) { return passes(saved, file); }
  [[nodiscard]] oracle::Explanation judge(const std::string& saved) { return judge(saved, file); }
  /// The same for other checks, such as one block of these.
  [[nodiscard]] bool passes(const std::string& saved, const semantics::CheckFile& checks);
  [[nodiscard]] oracle::Explanation judge(const std::string& saved, const semantics::CheckFile& checks);

  [[nodiscard]] Finding finding(Rule rule, semantics::DirectiveId id, semantics::Line output_line,
                                std::string message) const;
  [[nodiscard]] semantics::Line line_of(semantics::Span span) const { return input.line_of(span.begin); }
  /// The line for a message: without its indentation, and in quotes.
  [[nodiscard]] std::string quote(semantics::Line line) const;
  /// Whether a positive match or a DAG's overlaps `span`.
  [[nodiscard]] bool is_matched(semantics::Span span) const;

  /// The saved input with `span` of the canonical one replaced.
  [[nodiscard]] std::string replaced(semantics::Span span, std::string text) const;
  /// The saved input, with each `from` line in the place of its `to` line.
  struct Move {
    semantics::Line from;
    semantics::Line to;
  };
  [[nodiscard]] std::string permuted(const std::vector<Move>& moves) const;

  /// Up to `most` matches in `range`, at most one on a line, with the values that greedy had for the directive.
  [[nodiscard]] std::vector<semantics::Span> matches_of(semantics::DirectiveId id, semantics::Span range,
                                                        std::size_t most);
  /// Text that a NOT would find.
  [[nodiscard]] std::string sample_of(semantics::DirectiveId id) const;

 private:
  /// For each directive, the text of each variable use in it.
  semantics::Table<semantics::DirectiveId, std::vector<std::string>> uses_;
  /// The spans of greedy's matches, in input order.
  std::vector<semantics::Span> matched_;
  semantics::Matcher matcher_;
  std::size_t work_ = 0;
  bool was_cut_short_ = false;
};

}  // namespace checks::rules
