#include "solver/plain/engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "semantics/printable.hpp"
#include "solver/plain/script.hpp"
#include "solver/shape.hpp"
#include "solver/verdict.hpp"

namespace solver {
namespace plain {
namespace {

/// In matches listed.
constexpr std::size_t budget_to_confirm = 300'000;
constexpr std::size_t budget_to_read = 20'000;
constexpr std::size_t budget_for_z3_alone = 2'000'000;
constexpr std::size_t most_terms_to_confirm = 20'000;
/// In Z3's own steps, which unlike time do not depend on the machine. It is a few tenths of a second.
constexpr unsigned effort_to_confirm = 3'000'000;

std::vector<DirectiveId> members_of(const Conflict& conflict) {
  std::vector<DirectiveId> members;
  std::ranges::transform(conflict.members, std::back_inserter(members), &Conflict::Member::directive);
  return members;
}

std::vector<DirectiveId> all_directives(const Model& model) {
  std::vector<DirectiveId> all;
  std::ranges::copy(model.file.directives.ids(), std::back_inserter(all));
  return all;
}

/// The text that a conflict with a label is likely to be confined to.
std::optional<OffsetRange> window_of(const Model& model, const Conflict& conflict) {
  const auto is_label = [&](const Conflict::Member& member) { return model.file.directives[member.directive].kind == semantics::Kind::Label; };
  if (!conflict.obstacle || !is_label(conflict.members.front()) || !conflict.members.front().attempt) return std::nullopt;
  const Offset first = conflict.members.front().attempt.value_or(Match{}).span.begin;
  return OffsetRange{first, std::max(first, conflict.obstacle->range.end)};
}

/// Nothing if Z3 cannot tell within the limits.
std::optional<bool> can_hold(Workspace& workspace, smt::ScriptSolver& z3, const Request& request) try {
  const Script script = write_script(workspace, request);
  if (script.terms > most_terms_to_confirm) return std::nullopt;
  return z3.check(script.text, workspace.settings.deadline, effort_to_confirm);
} catch (const LimitReached&) {
  return std::nullopt;
}

/// The match that Z3's model gives a step.
Match match_in_model(Workspace& workspace, const smt::ScriptSolver& z3, const Script& script, const StepUnknowns& own) {
  const Span span{Offset{z3.value_of(own.name + ".begin")}, Offset{z3.value_of(own.name + ".end")}};
  const semantics::Pattern& pattern = workspace.model.directive_of(own.step).pattern;
  std::optional<Match> chosen;
  const Query query{pattern, own.operands, own.tracked, {span.begin - (pattern.empty_line ? 1 : 0), span.end}, span.begin};
  each_match(workspace, query, [&](const semantics::Occurrence& found) {
    const auto has_its_text = [&](std::size_t at) {
      return recorded_text(pattern, slice(workspace.input, found.tracked[at])) == script.texts[z3.value_of(own.texts[at])];
    };
    if (!chosen && found.match.span == span && std::ranges::all_of(std::views::iota(std::size_t{0}, own.tracked.size()), has_its_text))
      chosen = found.match;
  });
  if (!chosen) throw std::logic_error("Z3's model has a match that was not listed");
  return *chosen;
}

class Z3Engine {
 public:
  explicit Z3Engine(Workspace& workspace) : workspace_(workspace), z3_(workspace.z3) {}

  Solution solve() && {
    const Model& model = workspace_.model;
    const Script script = write_script(workspace_, {all_directives(model), budget_for_z3_alone});
    if (!is_satisfiable(script)) return refutation(all_directives(model));
    Placements placements{model.steps.size()};
    for (const StepUnknowns& own : script.steps) placements[own.step] = match_in_model(workspace_, z3_, script, own);
    Solution solution{.assignment = assignment_of(model, placements)};
    verify_solution(workspace_, solution);
    return solution;
  }

 private:
  bool is_satisfiable(const Script& script) {
    const std::optional<bool> answer = z3_.check(script.text, workspace_.settings.deadline);
    if (!answer) throw LimitReached(std::string{semantics::out_of_time});
    return *answer;
  }

  /// Drops runs of directives, of halving length, while the rest stay impossible.
  Solution refutation(std::vector<DirectiveId> members) {
    Conflict conflict{.confirmed = true};
    try {
      for (std::size_t run = std::bit_floor(members.size()); run > 0; run /= 2) {
        for (std::size_t end = members.size(); end > 0; end -= std::min(end, run)) {
          std::vector<DirectiveId> fewer = members;
          fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, run)), fewer.begin() + static_cast<std::ptrdiff_t>(end));
          if (!fewer.empty() && !is_satisfiable(write_script(workspace_, {fewer, budget_for_z3_alone}))) members = std::move(fewer);
        }
      }
    } catch (const LimitReached&) {
      conflict.minimal = false;
    }
    std::erase_if(members, [&](DirectiveId id) { return workspace_.model.file.directives[id].kind == semantics::Kind::EndOfInput; });
    Solution solution{.assignment = semantics::Assignment{workspace_.model.file.directives.size()}, .limit = doubt_about(workspace_.model, members)};
    if (!solution.limit.empty()) return solution;
    for (const DirectiveId id : members) conflict.members.push_back({id, std::nullopt});
    solution.verdict = Verdict::Impossible;
    solution.conflicts.push_back(std::move(conflict));
    return solution;
  }

  Workspace& workspace_;
  smt::ScriptSolver z3_;
};

std::optional<std::string> annotated_script(Workspace& workspace, const Request& request, std::string_view covers, Verdict verdict) try {
  return fmt::format(
      "; Does {} hold on {}? (Definition 12.4.3)\n"
      "; sat: an assignment exists. unsat: none does.\n"
      "; {}\n"
      ";\n"
      "; lineN.begin, lineN.end   the match of the directive on line N, as offsets into the canonical input\n"
      "; rule@N                   a rule of the definition, for the directive on line N\n"
      "; Texts are compared by their numbers, which the comments give.\n\n"
      "(set-option :produce-models true)\n(set-option :produce-unsat-cores true)\n(set-logic QF_LIA)\n{}\n(check-sat)\n{}\n",
      semantics::printable(workspace.model.file.source().name()), semantics::printable(request.annotated->name()), covers,
      write_script(workspace, request).text, verdict == Verdict::Impossible ? "(get-unsat-core)" : "(get-model)");
} catch (const LimitReached&) {
  return std::nullopt;
}

}  // namespace

void confirm(Workspace& workspace, std::vector<Conflict>& conflicts) {
  if (conflicts.empty()) return;
  smt::ScriptSolver z3{workspace.z3};
  std::map<std::string, bool> by_shape;
  for (Conflict& conflict : conflicts) {
    Request request{members_of(conflict), budget_to_confirm, window_of(workspace.model, conflict)};
    const std::optional<std::string> shape = shape_of(workspace.model, request.directives);
    if (shape && by_shape.contains(*shape)) {
      conflict.confirmed = by_shape.at(*shape);
      continue;
    }
    std::optional<bool> holds = can_hold(workspace, z3, request);
    if (holds == true && std::exchange(request.window, std::nullopt)) holds = can_hold(workspace, z3, request);
    if (holds == true) {
      const auto line_of = [&](DirectiveId id) { return workspace.model.file.directives[id].line.value(); };
      throw std::logic_error(fmt::format("the solver says that check lines {} conflict, but Z3 finds that they can all be met",
                                         fmt::join(request.directives | std::views::transform(line_of), ", ")));
    }
    conflict.confirmed = holds.has_value();
    if (shape) by_shape.emplace(*shape, conflict.confirmed);
  }
}

}  // namespace plain

Solution solve_with_z3(const semantics::CheckFile& file, std::string_view input, Deadline deadline) try {
  Workspace workspace{file, input, {.deadline = deadline}};
  return plain::Z3Engine{workspace}.solve();
} catch (const LimitReached& limit) {
  return {.assignment = semantics::Assignment{file.directives.size()}, .limit = limit.what()};
}

std::optional<std::string> to_smt2(const semantics::CheckFile& file, const semantics::Source& input, const Solution& solution,
                                   Deadline deadline) try {
  Workspace workspace{file, input.text(), {.deadline = semantics::with_grace(deadline)}};
  const Model& model = workspace.model;
  plain::Request request{.directives = plain::all_directives(model), .budget = plain::budget_to_read, .annotated = &input};
  if (auto text = plain::annotated_script(workspace, request, "This is the whole file, with every match.", solution.verdict)) return text;
  if (solution.verdict == Verdict::Unknown) return std::nullopt;
  request.budget = plain::budget_for_z3_alone;
  if (solution.verdict == Verdict::Impossible) {
    request.directives = plain::members_of(solution.conflicts.front());
    return plain::annotated_script(workspace, request, "The whole file has too many matches to list, so this is its first conflict.", solution.verdict);
  }
  Placements placements{model.steps.size()};
  for (const StepId id : model.steps.ids()) {
    const Step& step = model.steps[id];
    if (step.has_pattern()) placements[id] = solution.assignment[step.directive][step.index];
  }
  request.confined_to = &placements;
  return plain::annotated_script(workspace, request, "The file has too many matches to list, so each directive keeps to the text that the solver gave it.", solution.verdict);
} catch (const LimitReached&) {
  return std::nullopt;
}

}  // namespace solver
