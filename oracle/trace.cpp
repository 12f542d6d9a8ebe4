#include "oracle/trace.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "greedy/greedy.hpp"

namespace oracle {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using Outcome = greedy::Step::Outcome;

class Tracer {
 public:
  Tracer(const semantics::CheckFile& file, const Explanation& explanation)
      : file_(file), explanation_(explanation), searches_(file.directives.size()) {
    std::size_t block = 1;
    for (const semantics::CheckString string : file.strings) {
      blocks_.push_back(block);
      if (file.directives[string.positive].kind == Kind::Label) ++block;
    }
  }

  void add(const greedy::Step& step, const semantics::Bindings& bindings) {
    // Greedy reports a NEXT, SAME or EMPTY on the wrong line as a second step. Merge it into the row of the search.
    if (step.outcome == Outcome::WrongLine) {
      trace_.rows.back().step.outcome = step.outcome;
      trace_.rows.back().position.reset();
      return;
    }
    const auto string = static_cast<std::size_t>(
        std::ranges::lower_bound(file_.strings, step.directive, {}, &semantics::CheckString::positive) -
        file_.strings.begin());
    trace_.rows.push_back({step, blocks_[string], string + 1, position_after(step), std::nullopt});
    note_values(bindings);
    if (step.outcome == Outcome::Discarded) return;
    const std::size_t index = searches_[step.directive]++;
    const auto solvers = matches_of(step.directive);
    if (index < solvers.size() && (step.outcome != Outcome::Found || solvers[index] != step.match))
      trace_.rows.back().solvers = solvers[index];
  }

  Trace finish() && {
    for (const DirectiveId id : file_.directives.ids()) {
      const auto solvers = matches_of(id);
      // FileCheck matches a label twice: in a scan that finds the end of the block, and again as the block's last
      // check. Only the scan is worth a row.
      const std::size_t end =
          file_.directives[id].kind == Kind::Label ? std::min<std::size_t>(solvers.size(), 1) : solvers.size();
      for (std::size_t index = searches_[id]; index < end; ++index) trace_.unreached.push_back({id, solvers[index]});
    }
    return std::move(trace_);
  }

 private:
  void note_values(const semantics::Bindings& bindings) {
    TraceRow& row = trace_.rows.back();
    std::vector<semantics::VariableId> suspects;
    for (const semantics::Piece& piece : file_.directives[row.step.directive].pattern.pieces) {
      if (piece.defines) suspects.push_back(piece.variable);
    }
    // -D sets variables before the first step, and --enable-var-scope clears them after a label.
    if (trace_.rows.size() == 1) std::ranges::copy(file_.variables().ids(), std::back_inserter(suspects));
    const TraceRow& before = trace_.rows[trace_.rows.size() - std::min<std::size_t>(trace_.rows.size(), 2)];
    if (file_.options.enable_var_scope && (before.step.label_scan || before.block != row.block))
      std::ranges::copy(values_ | std::views::keys, std::back_inserter(suspects));
    for (const semantics::VariableId variable : suspects) {
      const std::string* value = variable == semantics::line_variable ? nullptr : bindings.find(variable);
      const auto known = values_.find(variable);
      if (known == values_.end() ? value == nullptr : value != nullptr && *value == known->second) continue;
      row.values.emplace_back(file_.variables()[variable].name,
                              value != nullptr ? std::optional{*value} : std::nullopt);
      if (value != nullptr) {
        values_[variable] = *value;
      } else {
        values_.erase(known);
      }
    }
  }

  [[nodiscard]] std::span<const semantics::Match> matches_of(DirectiveId id) const {
    if (explanation_.verdict == Verdict::Pass || explanation_.assignment.empty()) return {};
    return explanation_.assignment[id];
  }

  std::optional<semantics::Offset> position_after(const greedy::Step& step) {
    const Kind kind = file_.directives[step.directive].kind;
    if (step.outcome != Outcome::Found || kind == Kind::Not || kind == Kind::EndOfInput) return std::nullopt;
    if (kind != Kind::Dag) return step.match.span.end;
    const bool opens_group = step.directive == DirectiveId{} || file_.directives[step.directive - 1].kind != Kind::Dag;
    group_end_ = opens_group ? step.match.span.end : std::max(group_end_, step.match.span.end);
    return file_.directives[step.directive + 1].kind == Kind::Dag ? std::nullopt : std::optional{group_end_};
  }

  const semantics::CheckFile& file_;
  const Explanation& explanation_;
  std::vector<std::size_t> blocks_;  ///< The block number of each check string.
  semantics::Table<DirectiveId, std::size_t> searches_;
  semantics::Offset group_end_;
  std::map<semantics::VariableId, std::string> values_;
  Trace trace_;
};

}  // namespace

Trace trace_greedy(const semantics::CheckFile& file, std::string_view input, const Explanation& explanation) {
  Tracer tracer{file, explanation};
  static_cast<void>(greedy::run(
      file, input, [&](const greedy::Step& step, const semantics::Bindings& bindings) { tracer.add(step, bindings); }));
  return std::move(tracer).finish();
}

}  // namespace oracle
