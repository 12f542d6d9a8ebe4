// Algorithm 12.4.4. `file_check`, `check_string` and `check_dag` are its procedures FileCheck, CheckString and
// CheckDag.
#include "greedy/greedy.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "greedy/searcher.hpp"

namespace greedy {
namespace {

using semantics::CheckString;
using semantics::Directive;
using semantics::DirectiveId;
using semantics::Kind;
using semantics::Offset;
using semantics::Span;
using Outcome = Step::Outcome;

class Run {
 public:
  Run(const semantics::CheckFile& file, std::string_view input, const Observer& observe, semantics::Deadline deadline,
      const semantics::Bindings& values)
      : file_(file), input_(input), observe_(observe), searcher_(file, input, deadline, values) {}

  bool file_check() {
    bool passed = true;
    Span rest = semantics::whole(input_);
    for (auto first = file_.strings.begin(); first != file_.strings.end();) {
      auto last = std::find_if(first, file_.strings.end(),
                               [&](CheckString string) { return kind_of(string.positive) == Kind::Label; });
      Span block = rest;
      if (last != file_.strings.end()) {
        Step& scan = searcher_.search(last->positive, rest);
        scan.label_scan = true;
        if (!report(scan)) return false;  // A missing label ends the whole run.
        block.end = rest.begin = scan.match.span.end;
        ++last;
      }
      if (first != file_.strings.begin() && file_.options.enable_var_scope) searcher_.bindings().clear_locals();
      if (!check_block({first, last}, block)) passed = false;
      first = last;
    }
    return passed;
  }

 private:
  bool check_block(std::span<const CheckString> strings, Span range) {
    for (const CheckString string : strings) {
      const auto end = check_string(string, range);
      if (!end) return false;
      range.begin = *end;
    }
    return true;
  }

  /// Returns where the positive directive's last match ends.
  std::optional<Offset> check_string(CheckString string, Span range) {
    const auto last = check_dag(string, range);
    if (!last) return std::nullopt;

    const Directive& directive = file_.directives[string.positive];
    Span gap{*last, *last};
    range.begin = *last;
    for (std::uint32_t round = 1; round <= directive.count; ++round) {
      Step& step = searcher_.search(string.positive, range);
      step.round = step.last_round = round;
      const bool stands_still = step.outcome == Outcome::Found && step.match.span.end == range.begin;
      if (stands_still && !directive.reads_own_definition()) round = step.last_round = directive.count;
      if (!report(step)) return std::nullopt;
      if (step.round == 1) gap.end = step.match.span.begin;
      range.begin = step.match.span.end;
      if (!check_line(directive, gap, step)) return std::nullopt;
    }
    return check_nots(gap) ? std::optional{range.begin} : std::nullopt;
  }

  /// NEXT, SAME and EMPTY search the whole range, as CHECK does. Only then is the match tested for being on the right
  /// line.
  bool check_line(const Directive& directive, Span gap, Step& step) {
    const auto wanted = directive.line_breaks_wanted();
    if (!wanted || semantics::line_breaks_in(slice(input_, gap)) == *wanted) return true;
    step.outcome = Outcome::WrongLine;
    step.range = gap;
    return report(step);
  }

  /// Returns where the last DAG group ends, and leaves the NOTs after it in `nots_`.
  std::optional<Offset> check_dag(CheckString string, Span range) {
    nots_.clear();
    group_.clear();
    for (const DirectiveId id : ids_between(string.first, string.positive)) {
      if (kind_of(id) == Kind::Not) {
        nots_.push_back(id);
        continue;
      }
      if (!place_in_group(id, range)) return std::nullopt;
      if (kind_of(id + 1) == Kind::Dag) continue;
      if (!check_nots({range.begin, group_.front().begin})) return std::nullopt;
      range.begin = group_.back().end;
      nots_.clear();
      group_.clear();
    }
    return range.begin;
  }

  /// Finds a DAG's match. If it overlaps an earlier match of the group, the search starts again at that match's end.
  bool place_in_group(DirectiveId id, Span range) {
    for (auto next = group_.begin();; ++next) {
      Step& step = searcher_.search(id, range);
      if (step.outcome != Outcome::Found) return report(step);
      const Span match = step.match.span;
      if (file_.options.allow_dag_overlap) {
        group_.assign(1, group_.empty() ? match : group_.front().hull(match));
        return report(step);
      }
      next = std::partition_point(next, group_.end(), [&](Span taken) { return taken.end <= match.begin; });
      if (next == group_.end() || !next->overlaps(match)) {
        group_.insert(next, match);
        return report(step);
      }
      step.outcome = Outcome::Discarded;
      step.overlapped = *next;
      report(step);
      range.begin = next->end;
    }
  }

  /// Every NOT is searched, even after one has failed.
  bool check_nots(Span gap) {
    bool absent = true;
    for (const DirectiveId id : nots_) absent = report(searcher_.search(id, gap)) && absent;
    return absent;
  }

  bool report(const Step& step) {
    observe_(step, searcher_.bindings());
    return !step.is_error(kind_of(step.directive));
  }

  [[nodiscard]] Kind kind_of(DirectiveId id) const { return file_.directives[id].kind; }

  const semantics::CheckFile& file_;
  std::string_view input_;
  const Observer& observe_;
  Searcher searcher_;
  std::vector<DirectiveId> nots_;
  std::vector<Span> group_;  ///< The matches of the current DAG group, in input order.
};

}  // namespace

bool run(const semantics::CheckFile& file, std::string_view input, const Observer& observe,
         semantics::Deadline deadline) {
  return Run{file, input, observe, deadline, file.defines()}.file_check();
}

bool run_from(const semantics::Bindings& values, const semantics::CheckFile& file, std::string_view input,
              const Observer& observe, semantics::Deadline deadline) {
  return Run{file, input, observe, deadline, values}.file_check();
}

}  // namespace greedy
