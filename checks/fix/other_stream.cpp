#include "checks/fix/other_stream.hpp"

#include "checks/edit/marks.hpp"
#include "oracle/greedy_run.hpp"

namespace checks {
namespace {

/// A file with just this pattern, in which variables may hold anything. Nothing if it is mostly wildcards.
std::optional<Draft> by_itself(const semantics::Directive& directive, const semantics::Options& options) {
  constexpr std::ptrdiff_t fewest_fixed_letters = 3;
  std::string pattern;
  std::ptrdiff_t letters = 0;
  for (std::string_view rest = directive.text; !rest.empty();) {
    const Part part = take_part(rest);
    pattern += part.kind == Part::Kind::Text || part.kind == Part::Kind::Regex ? part.whole : "{{.*}}";
    if (part.kind == Part::Kind::Text) letters += std::ranges::count_if(part.whole, semantics::is_word);
  }
  if (letters < fewest_fixed_letters) return std::nullopt;
  return Draft{{"check", "CHECK:" + pattern + "\n"},
               {.strict_whitespace = options.strict_whitespace, .ignore_case = options.ignore_case}};
}

}  // namespace

std::optional<semantics::Line> check_met_elsewhere(const Draft& draft, const std::string& input,
                                                   const std::string& other, semantics::Deadline deadline) {
  if (!draft.is_valid()) return std::nullopt;
  const semantics::Options& options = draft.file().options;
  const std::string piped = canonical(input, options.blanks());
  const std::string unpiped = canonical(other, options.blanks());
  for (const oracle::GreedyError& error : oracle::run_greedy(draft.file(), piped, deadline).errors) {
    const semantics::Directive& directive = draft.file().directives[error.step.directive];
    const std::optional<Draft> alone =
        directive.kind == semantics::Kind::Not ? std::nullopt : by_itself(directive, options);
    if (alone && alone->passes(unpiped, deadline) && !alone->passes(piped, deadline)) return directive.line;
  }
  return std::nullopt;
}

}  // namespace checks
