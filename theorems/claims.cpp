#include "theorems/claims.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "semantics/search/matcher.hpp"
#include "semantics/verifier/verifier.hpp"

namespace theorems {
namespace {

using greedy::Step;
using semantics::DirectiveId;
using semantics::Kind;
using semantics::Offset;
using semantics::Span;

struct Observed {
  bool passed = false;
  std::vector<Step> steps;
  semantics::Assignment matches;
};

Observed observe(const Instance& instance) {
  Observed run{.matches = semantics::Assignment{instance.file.directives.size()}};
  run.passed = instance.engines.greedy(
      instance.file, instance.input,
      [&](const Step& step, const semantics::Bindings&) {
        run.steps.push_back(step);
        const Kind kind = instance.file.directives[step.directive].kind;
        if (step.outcome == Step::Outcome::Found && kind != Kind::Not && kind != Kind::EndOfInput)
          run.matches[step.directive].push_back(step.match);
      },
      semantics::no_deadline);
  return run;
}

/// Tests the second half of Theorem 12.4.9: each pattern also matches when the whole input is searched, and NEXT and
/// SAME agree with plain line numbers. Returns what is violated, or an empty string.
std::string_view breach_of_simple_picture(const Instance& instance, const semantics::Assignment& matches) {
  const auto line_of = [&](Offset offset) {
    return std::ranges::count(instance.input.substr(0, offset.value()), '\n');
  };
  semantics::Matcher matcher{instance.input};
  for (const DirectiveId id : matches.ids()) {
    const semantics::Directive& directive = instance.file.directives[id];
    if (matches[id].empty() || directive.kind == Kind::Empty) continue;
    const Span span = matches[id].front().span;
    if (!directive.pattern.has_use() &&
        matcher.first(directive.pattern, {}, semantics::whole(instance.input)) == nullptr)
      return "FileCheck passes with a pattern that has no match when the whole input is searched.";
    const auto wanted = directive.line_breaks_wanted();
    if (!wanted || matches[id - 1].empty()) continue;
    const Kind before = instance.file.directives[id - 1].kind;
    if (before == Kind::Dag) continue;
    const Span previous = (before == Kind::Label ? matches[id - 1].front() : matches[id - 1].back()).span;
    if (std::cmp_not_equal(line_of(span.begin) - line_of(previous.begin), *wanted)) {
      return *wanted == 0 ? "FileCheck passes, though the SAME starts on another line than the match before it."
                          : "FileCheck passes, though the NEXT does not start one line below the match before it.";
    }
  }
  return {};
}

/// Tests Theorem 12.4.12: each DAG after a NOT must match at or after the end of the DAG group before that NOT.
Judgement judge_dag_order(const Instance& instance, const semantics::Assignment& matches) {
  Judgement judgement;
  std::optional<Offset> group_end;
  std::optional<Offset> floor;
  const bool splits_always =
      instance.misreading == Misreading::ImplicitNotSplits && !instance.file.options.implicit_nots.empty();
  for (const DirectiveId id : matches.ids()) {
    const semantics::Directive& directive = instance.file.directives[id];
    if (directive.is_positive()) group_end = floor = std::nullopt;
    if (directive.kind == Kind::Not || splits_always) floor = group_end;
    if (directive.kind != Kind::Dag || matches[id].empty()) continue;
    const Span span = matches[id].front().span;
    group_end = std::max(group_end.value_or(Offset{}), span.end);
    if (!floor) continue;
    judgement.applies = true;
    if (span.begin < *floor) return {true, "A later DAG matches before the end of an earlier one."};
    if (span.begin == *floor && instance.misreading == Misreading::StrictlyAfter)
      return {true, "The second group starts exactly where the first ends."};
  }
  return judgement;
}

struct LabelledBlock {
  DirectiveId first;
  DirectiveId last;
  Span range;
  std::optional<Span> scan;  ///< The match of the label that ends the block.
  bool lacks_label = false;
};

/// Splits the input into label blocks, independently of greedy. It stops at the first label that is not found.
std::vector<LabelledBlock> blocks_of(const Instance& instance) {
  std::vector<LabelledBlock> blocks;
  semantics::Matcher matcher{instance.input};
  Span rest = semantics::whole(instance.input);
  DirectiveId first;
  for (const DirectiveId id : instance.file.directives.ids()) {
    const semantics::Directive& directive = instance.file.directives[id];
    if (directive.kind != Kind::Label && id + 1 != instance.file.directives.end_id()) continue;
    LabelledBlock& block = blocks.emplace_back(LabelledBlock{std::exchange(first, id + 1), id, rest, std::nullopt});
    if (directive.kind != Kind::Label) break;
    const semantics::Match* scan = matcher.first(directive.pattern, {}, rest);
    block.lacks_label = scan == nullptr;
    if (scan == nullptr) break;
    block.scan = scan->span;
    block.range.end = rest.begin = scan->span.end;
  }
  return blocks;
}

std::string_view breach_in_block(const Instance& instance, const LabelledBlock& block, const Observed& run) {
  bool is_searched = false;
  for (const Step& step : run.steps) {
    if (step.label_scan || step.directive < block.first || block.last < step.directive) continue;
    is_searched = true;
    if (!block.range.contains(step.range)) return "A search leaves its block.";
    const bool takes_label_text = block.scan && step.directive != block.last && step.outcome == Step::Outcome::Found &&
                                  step.match.span.overlaps(*block.scan);
    if (takes_label_text && instance.misreading == Misreading::LabelTextIsSafe)
      return "A directive takes the text of the label that closes its block.";
  }
  if (!block.lacks_label) return is_searched ? "" : "A block is not checked, though its label is found.";
  if (run.passed || run.steps.empty() || run.steps.back().directive != block.last || is_searched)
    return "The run goes on past a missing label.";
  return instance.misreading == Misreading::EveryBlockIsChecked && block.first != block.last
             ? "The directives above the missing label are never searched for, so their failures stay hidden."
             : "";
}

}  // namespace

Judgement greedy_is_sound(const Instance& instance) {
  const Observed run = observe(instance);
  if (!run.passed) return {};
  const std::vector<semantics::Violation> violations = verify(instance.file, instance.input, run.matches);
  if (violations.empty()) return {true, breach_of_simple_picture(instance, run.matches)};
  if (!violations.front().certain) return {};
  return {true, "FileCheck passes, but its matches are not an assignment."};
}

Judgement greedy_is_complete(const Instance& instance) {
  const solver::Verdict verdict =
      instance.engines.solve(instance.file, instance.input, {.wants_conflicts = false}).verdict;
  if (verdict == solver::Verdict::Unknown) return {};
  const bool passed = observe(instance).passed;
  if (passed == (verdict == solver::Verdict::Holds)) return {true, {}};
  return {true, passed ? "FileCheck passes, though the solver finds no assignment."
                       : "FileCheck fails, though the checks hold."};
}

Judgement not_orders_dags(const Instance& instance) {
  const Observed run = observe(instance);
  return run.passed ? judge_dag_order(instance, run.matches) : Judgement{};
}

Judgement labels_confine_and_recover(const Instance& instance) {
  const std::vector<LabelledBlock> blocks = blocks_of(instance);
  if (!blocks.front().scan && !blocks.front().lacks_label) return {};
  const Observed run = observe(instance);
  for (const LabelledBlock& block : blocks) {
    if (const std::string_view breach = breach_in_block(instance, block, run); !breach.empty()) return {true, breach};
  }
  return {true, {}};
}

}  // namespace theorems
