// The rules for patterns that do not mean what they seem to: empty-pattern, perl-escape (`{{\d+}}`) and
// regex-outside-braces (`CHECK-NOT: call.*foo`).
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "checks/fix/perl_escapes.hpp"
#include "checks/rules/lint/test_file.hpp"

namespace checks::rules {
namespace {

using semantics::Kind;

using semantics::npos;

void find_empty_pattern(const TestFile& test, std::vector<Finding>& findings) {
  if (test.marks.live.empty()) return;
  const Mark& last = test.marks.live.back();
  if (last.rest.begin() != test.text.end() || last.kind == Kind::Empty) return;
  findings.push_back(
      test.finding(Rule::EmptyPattern, last.line, last.word,
                   fmt::format("{} has no pattern. FileCheck 22 lets that through only because no line break follows.",
                               quotation(last.word))));
}

std::string_view first_perl_escape(std::string_view regex) {
  for (std::size_t at = regex.find('\\'); at != npos && at + 1 < regex.size(); at = regex.find('\\', at + 2)) {
    if (std::string_view{"dwsbDWS"}.find(regex[at + 1]) != npos) return regex.substr(at, 2);
  }
  return {};
}

/// Whether a regex still has syntax that Perl reads in another way than FileCheck: an escaped letter such as `\n`, a
/// lazy repetition, or `(?`.
bool has_perl_syntax(std::string_view regex) {
  for (std::size_t at = 0; at + 1 < regex.size(); ++at) {
    if (regex[at] == '\\') {
      ++at;
      if (semantics::is_letter(regex[at])) return true;
    }
    if (regex[at - (at > 0 ? 1 : 0)] != '\\' && std::string_view{"*+?}("}.find(regex[at]) != npos &&
        regex.substr(at + 1).starts_with('?'))
      return true;
  }
  return false;
}

/// Whether an escape runs on into a word, as in the Windows path `\src`, where the letter is meant.
bool may_start_a_word(std::string_view regex) {
  for (std::size_t at = regex.find('\\'); at != npos && at + 3 < regex.size(); at = regex.find('\\', at + 2)) {
    const bool is_edge = regex[at + 1] == 'b' && (at == 0 || regex[at - 1] == '(' || regex[at - 1] == '|');
    if (!is_edge && std::ranges::all_of(regex.substr(at + 1, 3), semantics::is_letter)) return true;
  }
  return false;
}

void find_perl_escape(const TestFile& test, const Mark& mark, std::vector<Finding>& findings) {
  if (test.dialect == Dialect::Python) return;
  std::optional<Finding> finding;
  for (std::string_view rest = mark.rest; !rest.empty();) {
    const Part part = take_part(rest);
    const std::string_view escape = first_perl_escape(part.regex);
    if (escape.empty()) continue;
    const std::string mended = with_posix_classes(part.regex);
    if (!finding) {
      finding = test.finding(Rule::PerlEscape, mark.line, escape,
                             fmt::format("In FileCheck's regexes {} is no class: it matches the letter `{}`. Write {}.",
                                         quotation(escape), escape[1], quotation(with_posix_classes(escape))));
      finding->is_weak = test.dialect == Dialect::Guessed;
      finding->mend.is_sure = !finding->is_weak;
    }
    finding->mend.splices.push_back(test.editor.replace(part.regex, mended));
    if (has_perl_syntax(mended) || may_start_a_word(part.regex)) finding->mend.is_sure = false;
  }
  if (finding) findings.push_back(std::move(*finding));
}

/// The length of the regex syntax that starts `text`, or 0.
std::size_t regex_at(std::string_view text) {
  std::size_t atom = 0;
  if (text.starts_with('[')) {
    const std::string_view set = text.substr(0, text.find(']') + 1);
    const auto has = [&](std::string_view range) { return set.find(range) != npos; };
    if (set.find_first_of(" [", 1) == npos && (has("0-9") || has("a-z") || has("A-Z") || set.starts_with("[^")))
      atom = set.size();
  }
  if (text.starts_with("\\d") || text.starts_with("\\s") || text.starts_with("\\w") || text.starts_with('.'))
    atom = text.front() == '.' ? 1 : 2;
  const bool repeats = atom > 0 && atom < text.size() && (text[atom] == '*' || text[atom] == '+');
  // In assembly, `.+4` is an address.
  if (text.starts_with(".+") && text.size() > 2 && semantics::is_digit(text[2])) return 0;
  if (repeats) return atom + 1;
  return text.starts_with('[') ? atom : 0;
}

/// Whether text that a mend leaves outside the braces has regex syntax too, so that the NOT would stay dead.
bool has_more_syntax(std::string_view text) {
  text = semantics::trim(text);
  const auto has = [&](std::string_view part) { return text.find(part) != npos; };
  const std::size_t brace = text.find('{');
  return text.starts_with('^') || text.ends_with('$') || has("\\") || has("?") || has("|") || has(")*") || has(")+") ||
         (brace != npos && brace + 1 < text.size() && semantics::is_digit(text[brace + 1]));
}

/// Whether text that a mend leaves outside the braces may be part of the regex too, as the parentheses of `f(.*)` may.
bool may_have_more_syntax(std::string_view text) { return text.find_first_of("()[]{}*+") != npos; }

void find_regex_outside_braces(const TestFile& test, const Mark& mark, std::vector<Finding>& findings) {
  std::optional<Finding> finding;
  std::string left;
  for (std::string_view rest = mark.rest; !rest.empty();) {
    const Part part = take_part(rest);
    for (std::size_t at = 0; part.kind == Part::Kind::Text && at < part.whole.size(); ++at) {
      const std::string_view regex = part.whole.substr(at, regex_at(part.whole.substr(at)));
      if (regex.empty()) {
        left += part.whole[at];
        continue;
      }
      const bool has_single_braces =
          at > 0 && part.whole[at - 1] == '{' && part.whole.substr(at + regex.size()).starts_with('}');
      const std::string_view written = has_single_braces ? part.whole.substr(at - 1, regex.size() + 2) : regex;
      const std::string mended = "{{" + with_posix_classes(regex) + "}}";
      if (!finding) {
        finding = test.finding(
            Rule::RegexOutsideBraces, mark.line, written,
            fmt::format(
                "Outside double braces {} is plain text, so this NOT forbids only those very characters. Write {}.",
                quotation(written), quotation(mended)));
        finding->mend.is_sure = true;
      }
      // A brace just before would run into the two that open the regex.
      if (at > 0 && part.whole[at - 1] == '{' && !has_single_braces) finding->mend.is_sure = false;
      // Between blanks, `.*` is also C++'s operator for a pointer to a member.
      if (at > 0 && part.whole.substr(at - 1).starts_with(" .* ")) finding->mend.is_sure = false;
      finding->mend.splices.push_back(test.editor.replace(written, mended));
      if (has_single_braces) left.pop_back();
      at += regex.size() - (has_single_braces ? 0 : 1);
    }
  }
  if (!finding) return;
  if (may_have_more_syntax(left)) finding->mend.is_sure = false;
  if (has_more_syntax(left)) {
    finding->message += " More of this pattern looks like a regex, and needs the braces too.";
    finding->mend = {};
  }
  findings.push_back(std::move(*finding));
}

/// Applies the same rules to --implicit-check-not patterns in RUN lines. These findings get no mend, since it would
/// have to respect the shell's quoting.
void find_faults_in_implicit_nots(const TestFile& test, std::vector<Finding>& findings) {
  std::set<std::string_view> patterns;
  for (const semantics::Options& call : test.calls)
    patterns.insert(call.implicit_nots.begin(), call.implicit_nots.end());
  const std::size_t known = findings.size();
  for (const std::string_view pattern : patterns) {
    for (const Mark& run : test.marks.comments) {
      const std::size_t at = run.word == "RUN" ? run.rest.find(pattern, run.rest.find("implicit-check-not")) : npos;
      if (at == npos) continue;
      const Mark mark{.line = run.line, .rest = run.rest.substr(at, pattern.size())};
      find_perl_escape(test, mark, findings);
      find_regex_outside_braces(test, mark, findings);
    }
  }
  for (Finding& finding : std::span{findings}.subspan(known)) finding.mend = {};
}

}  // namespace

void find_pattern_faults(const TestFile& test, std::vector<Finding>& findings) {
  find_empty_pattern(test, findings);
  for (const Mark& mark : test.marks.live) {
    if (mark.is_literal) continue;
    if (mark.rest.find('\\') != npos) find_perl_escape(test, mark, findings);
    if (mark.kind == Kind::Not) find_regex_outside_braces(test, mark, findings);
  }
  find_faults_in_implicit_nots(test, findings);
}

}  // namespace checks::rules
