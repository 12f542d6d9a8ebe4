// The rules for what a merge, a formatter or an update script has done to a test: conflict-marker, repeated-run-line,
// run-together and placeholder-check.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "checks/rules/lint/test_file.hpp"
#include "checks/script_note.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::rules {
namespace {

using semantics::contains;
using semantics::Line;

/// A test of a lexer may have markers on purpose, but has no check between them.
void find_conflicts(const TestFile& test, std::vector<Finding>& findings) {
  for (const semantics::Span conflict : conflicts_in(test.text)) {
    const Line first = test.source.line_of(conflict.begin);
    const Line last = test.source.line_of(conflict.end);
    const auto has_one_inside = [&](const std::vector<Mark>& marks) {
      const auto next = std::ranges::upper_bound(marks, first, {}, &Mark::line);
      return next != marks.end() && next->line < last;
    };
    if (!has_one_inside(test.marks.live) && !has_one_inside(test.marks.comments)) continue;
    const std::string_view text = slice(test.text, conflict);
    findings.push_back(
        test.finding(Rule::ConflictMarker, first, text.substr(0, text.find(' ')),
                     fmt::format("The conflict goes on to line {}. The lines of both sides are run.", last.value())));
  }
}

/// A command may give another result the second time if any RUN line writes a file or changes its surroundings.
void find_repeated_runs(const TestFile& test, std::vector<Finding>& findings) {
  const std::string& commands = test.script.commands;
  if (test.script.run_lines.size() < 2 || contains(commands, "%t") || contains(commands, "%T") ||
      contains(commands, "%{") || contains(commands, "cd ") || contains(commands, "export ") ||
      contains(commands, "%(line"))
    return;
  std::map<std::string, Line> firsts;
  for (const WrittenCommand& run : test.script.run_lines) {
    if (!contains(run.text, "FileCheck")) continue;
    const auto [first, is_new] =
        firsts.try_emplace(canonical(std::string{semantics::trim(run.text)}, semantics::Blanks::Fold), run.line);
    if (!is_new)
      findings.push_back(test.run_line_finding(Rule::RepeatedRunLine, run.line,
                                               fmt::format("Line {} has the same command.", first->second.value())));
  }
}

/// Finds a directive that comes after the end of another's pattern, on the next line of the same comment.
void find_run_together(const TestFile& test, std::vector<Finding>& findings) {
  const Mark* above = nullptr;
  for (const Mark& mark : test.marks.live) {
    const Mark* previous = std::exchange(above, &mark);
    if (mark.lead != "?" || previous == nullptr || previous->line + 1 != mark.line || previous->lead.empty()) continue;
    std::string_view before = semantics::trim_left(test.editor.lead_of(mark.word));
    if (!semantics::consume(before, previous->lead) || !before.ends_with(' ')) continue;
    before = semantics::trim(before);
    // A word such as `FIXME:` before a directive is a remark.
    const auto is_in_remark = [](char c) { return semantics::is_upper(c) || semantics::contains(":;/#-* ", {&c, 1}); };
    if (std::ranges::all_of(before, is_in_remark) || before.ends_with(':') ||
        semantics::starts_with_any(before, {"FIXME", "TODO"}) || is_prose(before))
      continue;
    findings.push_back(
        test.finding(Rule::RunTogether, mark.line, before,
                     fmt::format("{} seems to be the end of the check above, and is not checked.", quotation(before))));
  }
}

void find_placeholders(const TestFile& test, std::vector<Finding>& findings) {
  const std::vector<Mark>& live = test.marks.live;
  if (live.empty() || live.back().pattern() != "{{.*}}" || !find_script_note(test.source)) return;
  for (const WrittenCall& call : test.script.calls) {
    const auto prefixes = semantics::parse::check_prefixes(call.options);
    const auto is_real = [&](const Mark& mark) {
      return mark.pattern() != "{{.*}}" && std::ranges::count(prefixes, mark.prefix) > 0;
    };
    if (call.is_certain && call.options.implicit_nots.empty() && std::ranges::none_of(live, is_real))
      findings.push_back(test.run_line_finding(
          Rule::PlaceholderCheck, call.line,
          "The script has written only `{{.*}}` for these prefixes, so this output is not checked."));
  }
}

}  // namespace

void find_traces_of_tools(const TestFile& test, std::vector<Finding>& findings) {
  find_conflicts(test, findings);
  find_repeated_runs(test, findings);
  find_run_together(test, findings);
  find_placeholders(test, findings);
}

}  // namespace checks::rules
