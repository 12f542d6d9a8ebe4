#include "solver/verdict.hpp"

#include <fmt/format.h>

#include "semantics/verifier/verifier.hpp"

namespace solver {

void verify_solution(const Workspace& workspace, Solution& solution) {
  const semantics::CheckFile& file = workspace.model.file;
  const auto violations =
      semantics::verify(file, workspace.input, solution.assignment, semantics::with_grace(workspace.settings.deadline));
  if (violations.empty()) solution.verdict = Verdict::Holds;
  for (const semantics::Violation& violation : violations) {
    const semantics::Directive& directive = file.directives[violation.directive];
    if (!violation.certain) {
      solution.limit = fmt::format("the pattern on line {} is too complex to verify", directive.line.value());
    } else if (violation.rule == semantics::Rule::Count && directive.reads_own_definition()) {
      solution.limit = fmt::format("the COUNT on line {} has too many rounds to follow", directive.line.value());
      return;
    } else {
      throw std::logic_error(fmt::format("the verifier refuses the solver's assignment: rule '{}', check line {}",
                                         name_of(violation.rule), directive.line.value()));
    }
  }
}

/// A DAG may read and redefine a variable, as `CHECK-DAG: [[X]] [[X:.*]]` does. FileCheck binds X even from a match
/// that it discards for overlap, and so may pass where no assignment exists.
std::string doubt_about(const Model& model, const std::vector<DirectiveId>& members) {
  // A directive that is a conflict by itself has no match, so FileCheck has none to discard.
  if (members.size() == 1 || model.file.options.allow_dag_overlap) return "";
  for (const DirectiveId id : members) {
    const semantics::Directive& directive = model.file.directives[id];
    if (directive.kind != semantics::Kind::Dag || !directive.reads_own_definition()) continue;
    const StepId step = model.steps_of[id].front();
    if (model.stages[model.steps[step].stage].first == step) continue;
    return fmt::format(
        "the DAG on line {} reads a variable and redefines it, so FileCheck may use a value from a match that it "
        "discards, which no assignment can express",
        directive.line.value());
  }
  return "";
}

}  // namespace solver
