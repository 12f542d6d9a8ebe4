#include "oracle/greedy_run.hpp"

#include "greedy/diagnostics/diagnostics.hpp"
#include "greedy/greedy.hpp"

namespace oracle {

GreedyRun run_greedy(const semantics::CheckFile& file, std::string_view input, semantics::Deadline deadline) {
  using Outcome = greedy::Step::Outcome;
  GreedyRun run{.matches = semantics::Assignment{file.directives.size()},
                .ranges = decltype(run.ranges){file.directives.size()}};
  run.passed = greedy::run(
      file, input,
      [&](const greedy::Step& step, const semantics::Bindings&) {
        const semantics::Directive& directive = file.directives[step.directive];
        if (!run.ranges[step.directive]) run.ranges[step.directive] = step.range;
        if (step.is_error(directive.kind)) {
          run.errors.push_back({step, headline(directive, step, input)});
        } else if (step.outcome == Outcome::Found && directive.kind != semantics::Kind::EndOfInput) {
          run.matches[step.directive].push_back(step.match);
        } else if (step.outcome == Outcome::Discarded && directive.reads_own_definition()) {
          run.misled.push_back(step.directive);
        }
      },
      deadline);
  return run;
}

}  // namespace oracle
