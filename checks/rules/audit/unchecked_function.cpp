// The unchecked-function rule. LLVM's scripts write no checks for a function on which RUN lines of one prefix disagree.
#include <fmt/format.h>

#include "checks/rules/audit/audit.hpp"
#include "checks/script_note.hpp"
#include "outputs/function_map.hpp"
#include "semantics/find.hpp"

namespace checks::rules {

void find_unchecked_functions(PassingCall& call, std::vector<Finding>& findings) {
  const semantics::Source& test = call.draft.saved();
  const std::optional<ScriptNote> note = find_script_note(test);
  if (!note || note->has_filter || semantics::contains(test.text(), " --function ")) return;
  const outputs::FunctionMap functions{call.input.text()};
  for (const outputs::FunctionExtent& function : functions.all()) {
    if (call.is_matched(function.text)) continue;
    // A function that the tool has made up is not in the test, and gets checks only on request.
    const std::size_t at = semantics::find(test.text(), "@" + function.name + "(");
    if (at == semantics::npos) continue;
    const semantics::Line line = test.line_of(semantics::Offset{at});
    if (note->covers(line))
      findings.push_back({.rule = Rule::UncheckedFunction,
                          .line = line,
                          .message = fmt::format("No check of one RUN line matches in {}.", quotation(function.name))});
  }
}

}  // namespace checks::rules
