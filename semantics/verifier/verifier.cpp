#include "semantics/verifier/verifier.hpp"

#include <algorithm>
#include <array>

#include "semantics/substitution.hpp"
#include "semantics/verifier/boost_pattern.hpp"

namespace semantics {
namespace {

class Verifier {
 public:
  Verifier(const CheckFile& file, std::string_view input, const Assignment& assignment, Deadline deadline)
      : file_(file), input_(input), assignment_(assignment), deadline_(deadline), values_(file.defines()) {}

  std::vector<Violation> judge_file() {
    for (DirectiveId first; first != file_.directives.end_id();) {
      DirectiveId last = first;
      while (last + 1 != file_.directives.end_id() && kind_of(last) != Kind::Label) ++last;
      judge_block(first, last);
      first = last + 1;
    }
    return std::move(violations_);
  }

 private:
  /// Values flow in the order of the check file, except that a label's scan comes before its block.
  void judge_block(DirectiveId first, DirectiveId last) {
    range_.end = whole(input_).end;
    const bool closed = kind_of(last) == Kind::Label && require(assignment_[last].size() == 2, Rule::Count, last);
    if (closed && judge_match(last, assignment_[last].front())) range_.end = assignment_[last].front().span.end;
    if (first != DirectiveId{} && file_.options.enable_var_scope) values_.clear_locals();

    for (const DirectiveId id : ids_between(first, last + 1)) {
      if (kind_of(id) == Kind::Not) {
        nots_.push_back(id);
      } else if (kind_of(id) == Kind::Dag) {
        judge_dag(id);
      } else if (kind_of(id) == Kind::EndOfInput) {
        judge_gap_before(range_.end);
      } else if (kind_of(id) != Kind::Label) {
        judge_positive(id);
      } else if (closed) {
        judge_label(id, assignment_[id].front().span, assignment_[id].back());
      }
    }
    nots_.clear();
    if (closed) range_.begin = range_.end;
  }

  /// Clauses 2 and 5: the rounds of a COUNT follow each other, and NEXT, SAME and EMPTY keep to their line.
  void judge_positive(DirectiveId id) {
    const Directive& directive = file_.directives[id];
    const std::vector<Match>& rounds = assignment_[id];
    const Offset previous_end = range_.begin;
    bool stood_still = false;
    bool placed = !rounds.empty();
    for (const Match& match : rounds) {
      placed = placed && judge_match(id, match);
      stood_still = stood_still || match.span.end == range_.begin;
      if (placed) range_.begin = match.span.end;
    }
    const bool may_abridge = stood_still && !directive.reads_own_definition();
    require(rounds.size() == directive.count || (may_abridge && rounds.size() < directive.count), Rule::Count, id);
    if (!placed) return;
    const Span gap{previous_end, rounds.front().span.begin};
    if (const auto wanted = directive.line_breaks_wanted()) {
      require(line_breaks_in(slice(input_, gap)) == *wanted, Rule::Line, id);
    }
    judge_nots(gap);
  }

  /// Clause 3: the matches of a group do not overlap, and the group counts as one match that covers them all.
  void judge_dag(DirectiveId id) {
    if (require(assignment_[id].size() == 1, Rule::Count, id) && judge_match(id, assignment_[id].front())) {
      const Span span = assignment_[id].front().span;
      const auto overlaps = [&](Span earlier) { return earlier.overlaps(span); };
      require(file_.options.allow_dag_overlap || std::ranges::none_of(group_, overlaps), Rule::Dag, id);
      group_.push_back(span);
    }
    if (kind_of(id + 1) == Kind::Dag || group_.empty()) return;
    judge_gap_before(std::ranges::min(group_, {}, &Span::begin).begin);
    range_.begin = std::ranges::max(group_, {}, &Span::end).end;
    group_.clear();
  }

  /// A label's second match must lie inside its scan. The exception is a match that holds for some search ranges and
  /// not for others, as `{{^}}L` does in mid-line.
  void judge_label(DirectiveId id, Span scan, const Match& again) {
    if (!judge_match(id, again)) return;
    const Span all = whole(input_);
    const std::array ranges{all, again.span, Span{all.begin, again.span.end}, Span{again.span.begin, all.end}};
    const auto matches_in = [&](Span range) { return is_match(id, range, again); };
    require(scan.contains(again.span) || !std::ranges::all_of(ranges, matches_in), Rule::Label, id);
    judge_gap_before(again.span.begin);
  }

  /// Clause 1, and the match and value rules: `match` lies after the previous match and inside its block, and the
  /// pattern really matches there. If so, its captures are bound.
  bool judge_match(DirectiveId id, const Match& match) {
    const Directive& directive = file_.directives[id];
    if (!require(range_.contains(match.span) && match.span.begin <= match.span.end, Rule::Order, id) ||
        !require(substitution_.evaluate(directive, values_), Rule::Value, id)) {
      return false;
    }
    // A DAG's search may also have started again at the end of an earlier match of its group.
    const auto abuts = [&](Span earlier) { return earlier.end == match.span.begin; };
    const bool restarted = !file_.options.allow_dag_overlap && std::ranges::any_of(group_, abuts);
    const bool matches =
        is_match(id, range_, match) || (restarted && is_match(id, {match.span.begin, range_.end}, match));
    if (require(matches, Rule::Match, id)) bind_captures(directive.pattern, match, input_, values_);
    return matches;
  }

  void judge_gap_before(Offset next_begin) { judge_nots({range_.begin, next_begin}); }

  /// Clause 4: no NOT matches in its gap, with the values as they stand after what follows the gap.
  void judge_nots(Span gap) {
    for (const DirectiveId id : nots_) {
      check_clock(deadline_);
      const Directive& directive = file_.directives[id];
      if (!require(substitution_.evaluate(directive, values_), Rule::Value, id)) continue;
      try {
        // Boost does not model FileCheck's limit on copied anchors (search/anchor_budget.hpp), so with those it may
        // find a match that FileCheck does not, and the violation is uncertain.
        if (verifier::occurs({directive.pattern, substitution_.texts()}, input_, gap))
          violations_.push_back({Rule::Not, id, !directive.pattern.copies_anchor()});
      } catch (const verifier::TooComplex&) {
        violations_.push_back({Rule::Not, id, false});
      }
    }
    nots_.clear();
  }

  bool is_match(DirectiveId id, Span range, const Match& match) {
    check_clock(deadline_);
    try {
      return verifier::is_match({file_.directives[id].pattern, substitution_.texts()}, input_, range, match);
    } catch (const verifier::TooComplex&) {
      violations_.push_back({Rule::Match, id, false});
      return true;
    }
  }

  bool require(bool holds, Rule rule, DirectiveId id) {
    if (!holds) violations_.push_back({rule, id});
    return holds;
  }

  [[nodiscard]] Kind kind_of(DirectiveId id) const { return file_.directives[id].kind; }

  const CheckFile& file_;
  std::string_view input_;
  const Assignment& assignment_;
  Deadline deadline_;
  Bindings values_;
  Substitution substitution_;
  Span range_;                     ///< From the end of the previous match to the end of the block.
  std::vector<DirectiveId> nots_;  ///< The NOTs to check once the end of their gap is known.
  std::vector<Span> group_;
  std::vector<Violation> violations_;
};

}  // namespace

std::string_view name_of(Rule rule) {
  constexpr std::array<std::string_view, 8> names{"match", "order", "line", "dag", "not", "count", "value", "label"};
  return names.at(static_cast<std::size_t>(rule));
}

std::vector<Violation> verify(const CheckFile& file, std::string_view input, const Assignment& assignment,
                              Deadline deadline) {
  return Verifier{file, input, assignment, deadline}.judge_file();
}

}  // namespace semantics
