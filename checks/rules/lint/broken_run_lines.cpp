// The broken-run-line rule: a command that lit skips, or that does not reach FileCheck, because a colon, a pipe or a
// continuation is missing.
#include <fmt/format.h>

#include <algorithm>

#include "checks/rules/lint/test_file.hpp"
#include "semantics/find.hpp"

namespace checks::rules {
namespace {

using semantics::consume;
using semantics::contains;
using semantics::Line;
using semantics::npos;
using semantics::starts_with_any;

std::string_view without_line_end(std::string_view line) { return line.substr(0, line.find_last_not_of(" \t\r") + 1); }

/// The text of the comment on the line below `run`, if it has the same marker. Empty for any other line.
std::string_view comment_below(const TestFile& test, const Mark& run) {
  std::string_view text{run.rest.end(), test.text.end()};
  if (text.find('\n') == npos) return {};
  text.remove_prefix(text.find('\n') + 1);
  text = semantics::trim_left(without_line_end(text.substr(0, text.find('\n'))));
  return consume(text, run.lead) ? semantics::trim_left(text) : std::string_view{};
}

bool looks_like_command(std::string_view text) {
  return contains(text, "%s") || contains(text, "%t") || contains(text, "| FileCheck");
}

/// Whether the line, or one just above, says why a command is switched off.
bool is_excused(const TestFile& test, Line line) {
  constexpr std::size_t reach = 3;
  for (Line each = line - std::min(reach, line.value() - 1); each <= line; ++each) {
    const std::string text = semantics::lower_case(test.source.text_of(each));
    if (contains(text, "fixme") || contains(text, "todo") || (!contains(text, "run") && contains(text, "disabled")))
      return true;
  }
  return false;
}

/// Finds `RUN opt %s`, `RUN : opt %s` and `RUN; opt %s`.
void find_runs_without_colon(const TestFile& test, std::vector<Finding>& findings) {
  const std::string_view text = test.text;
  for (std::size_t at = semantics::find(text, "RUN"); at != npos; at = semantics::find(text, "RUN", at + 1)) {
    if (at + 3 == text.size() || !contains(" \t;", text.substr(at + 3, 1))) continue;
    const std::string_view word = text.substr(at, 3);
    const std::string_view rest = text.substr(at + 3, text.find('\n', at) - at - 3);
    const Mark mark{.lead = semantics::trim(test.editor.lead_of(word))};
    const bool is_comment = test.script.has_run_lines ? test.is_led_like_directive(mark)
                                                      : mark.lead == ";" || mark.lead == "//" || mark.lead == "#";
    const std::string_view command =
        semantics::trim(rest.substr(std::min(rest.find_first_not_of(" \t;:"), rest.size())));
    const bool is_substitution =
        test.suite != nullptr && test.suite->substitutions.contains(command.substr(0, command.find(' ')));
    if (!is_comment || (!is_substitution && !looks_like_command(rest)) || contains(rest, "RUN:") || is_prose(rest) ||
        at >= before_end_keyword(text).size())
      continue;
    Finding& finding =
        findings.emplace_back(test.finding(Rule::BrokenRunLine, test.source.line_of(semantics::Offset{at}), word,
                                           "No colon follows `RUN`, so lit does not run this command."));
    finding.is_weak = is_excused(test, finding.line);
  }
}

bool starts_like_a_continuation(std::string_view text) {
  return text.starts_with('|') || (text.starts_with('-') && text.size() > 2 &&
                                   (semantics::is_letter(text[1]) || semantics::is_letter(text[2])) && text[1] != ' ');
}

void find_broken_continuations(const TestFile& test, std::vector<Finding>& findings) {
  const std::string_view read = before_end_keyword(test.text);
  bool continues = false;
  for (const Mark& run : test.marks.comments) {
    if (run.word != "RUN" || run.word.begin() >= read.end()) continue;
    const auto report = [&](Line line, std::string_view at, std::string message) {
      findings.push_back(test.finding(Rule::BrokenRunLine, line, at, std::move(message)));
    };
    if (!continues && starts_like_a_continuation(run.pattern()))
      report(run.line, run.word,
             "This goes on with the RUN line above, but that does not end in a backslash, so lit takes them for two "
             "commands.");
    continues = run.pattern().ends_with('\\');
    if (run.lead == "?" || test.is_directive_or_run_line(run.line + 1)) continue;
    const std::string_view next = comment_below(test, run);
    const bool is_rest_of_command =
        starts_with_any(next, {"| FileCheck", "FileCheck %s", "-check-prefix", "--check-prefix"}) ||
        (continues && (starts_like_a_continuation(next) || looks_like_command(next)));
    if (is_rest_of_command && !is_prose(next) && !contains(next.substr(0, next.find(' ')), ":") &&
        !next.starts_with("RUN"))
      report(run.line + 1, next,
             fmt::format("This goes on with the RUN line above, but lacks {}, so lit skips it.",
                         continues ? "`RUN:`" : "`RUN:`, and a backslash before it"));
  }
}

/// Whether FileCheck and its check file are among the arguments of a compiler, and not of a program that runs others.
bool has_filecheck_as_argument(const Command& command) {
  const auto program = program_of(command);
  const auto filecheck =
      std::find_if(program + 1, command.end(), [](const std::string& word) { return names_filecheck(word); });
  if (filecheck == command.end() || names_filecheck(*program) ||
      std::find(filecheck, command.end(), "%s") == command.end())
    return false;
  const auto names_a_file = [](const std::string& word) { return starts_with_any(word, {"%s", "%t", "%S", "%p"}); };
  const std::string_view name = semantics::base_name(*program);
  const bool runs_others = starts_with_any(name, {"%python", "python", "%ProtectFileCheck", "xargs", "timeout", "echo",
                                                  "sh", "bash", "%env", "%run", "bugpoint", "llvm-reduce"});
  return !runs_others && (std::any_of(program, filecheck, names_a_file) || reports_on_stderr(name));
}

void find_missing_pipes(const TestFile& test, std::vector<Finding>& findings) {
  for (const WrittenCommand& run_line : test.script.run_lines) {
    const auto report = [&](std::string message) {
      findings.push_back(test.run_line_finding(Rule::BrokenRunLine, run_line.line, std::move(message)));
    };
    for (const Pipeline& pipeline : run_line.pipelines) {
      const auto command = std::ranges::find_if(pipeline, has_filecheck_as_argument);
      if (command == pipeline.end()) continue;
      report(fmt::format("No `|` comes before FileCheck, so it is only an argument of {}, and no check runs.",
                         quotation(*program_of(*command))));
    }
    const bool has_own_input = contains(run_line.text, "input-file") || contains(run_line.text, "<");
    for (const std::string_view slip : {"||", ">"}) {
      if (contains(run_line.text, fmt::format(" {} FileCheck %s", slip)) && (slip == ">" || !has_own_input))
        report(fmt::format("`{}` stands where `|` was meant, so FileCheck does not get the output.", slip));
    }
  }
}

/// Finds `Run:` and `RNU:`. Words like `RUNX:` and `XUN:` are ways to switch a line off.
void find_misspelled_runs(const TestFile& test, std::vector<Finding>& findings) {
  for (const Mark& mark : test.marks.strays) {
    if (mark.word.size() != 3 || !contains(mark.rest, "| FileCheck") || !test.is_led_like_directive(mark)) continue;
    if (!std::ranges::is_permutation(semantics::lower_case(mark.word), std::string_view{"run"}) && mark.word != "RUM")
      continue;
    Finding& finding = findings.emplace_back(
        test.finding(Rule::BrokenRunLine, mark.line, mark.word,
                     fmt::format("{} is not `RUN`, so lit does not run this command.", quotation(mark.word))));
    finding.is_weak = is_excused(test, mark.line);
  }
}

}  // namespace

void find_broken_run_lines(const TestFile& test, std::vector<Finding>& findings) {
  find_runs_without_colon(test, findings);
  find_misspelled_runs(test, findings);
  find_broken_continuations(test, findings);
  find_missing_pipes(test, findings);
}

}  // namespace checks::rules
