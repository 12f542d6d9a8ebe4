// The rules for a check that passes on text that it is not about: matches-itself and other-function.
#include <fmt/format.h>

#include <algorithm>

#include "checks/rules/audit/audit.hpp"
#include "oracle/function_scope.hpp"

namespace checks::rules {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Offset;
using semantics::Span;

/// Where the output repeats the directive, if `match` lies in that copy.
std::optional<Span> own_text_at(const PassingCall& call, const semantics::Directive& directive, Span match) {
  const std::string_view input = call.input.text();
  const std::string_view own = whole_text(directive);
  const std::size_t from = match.begin.value() - std::min(match.begin.value(), own.size());
  const std::size_t at = input.substr(0, match.end.value() + own.size()).find(own, from);
  const Span copy{Offset{at}, Offset{at + own.size()}};
  if (at != semantics::npos && copy.overlaps(match)) return copy;
  // An output that embeds the source as a string may have escaped some of the pattern.
  const std::string_view head = semantics::trim_right({own.begin(), directive.text.begin()});
  const std::string_view before = semantics::trim_right(input.substr(0, match.begin.value()));
  if (before.ends_with(head)) return Span{Offset{before.size() - head.size()}, match.end};
  return std::nullopt;
}

/// Many tests leave a function without a label, or go on into one that the compiler has made. So a finding is weak
/// unless the test's own layout ties the check to its label: it is in the body of that function, or in an unbroken run
/// of checks that starts with the label.
bool is_plainly_astray(const PassingCall& call, DirectiveId id, const outputs::FunctionMap& functions,
                       const outputs::FunctionMap& written, const outputs::FunctionExtent& subject,
                       const outputs::FunctionExtent& holder) {
  const auto& directives = call.file.directives;
  if (semantics::contains(holder.name, subject.name) || semantics::contains(directives[id].text, holder.name))
    return false;
  const semantics::Source& test = call.draft.saved();
  const outputs::FunctionExtent* around = written.holding(test.span_of(directives[id].line).begin);
  if (around != nullptr && around->name == subject.name)
    return std::ranges::count(written.all(), holder.name, &outputs::FunctionExtent::name) > 0;

  DirectiveId label = id;
  while (label != DirectiveId{} && directives[label].kind != Kind::Label) label = label - 1;
  if (directives[label].kind != Kind::Label ||
      functions.introduced_by(call.run.matches[label].front().span) != &subject)
    return false;
  for (semantics::Line line = directives[label].line; line < directives[id].line; ++line) {
    if (!semantics::contains(test.text_of(line), directives[id].prefix) &&
        !semantics::contains(test.text_of(line), directives[label].prefix))
      return false;
  }
  return true;
}

}  // namespace

void find_self_matches(PassingCall& call, std::vector<Finding>& findings) {
  for (const DirectiveId id : call.file.directives.ids()) {
    const semantics::Directive& directive = call.file.directives[id];
    if (directive.kind == Kind::Empty || directive.kind == Kind::EndOfInput || call.run.matches[id].empty()) continue;
    const std::optional<Span> copy = own_text_at(call, directive, call.run.matches[id].back().span);
    if (copy)
      findings.push_back(call.finding(
          Rule::MatchesItself, id, call.line_of(*copy),
          "The output repeats the test's own text, and this check matches that copy of itself, so it cannot fail."));
  }
}

void find_other_functions(PassingCall& call, std::vector<Finding>& findings) {
  const outputs::FunctionMap functions{call.input.text()};
  if (functions.all().size() < 2) return;
  const auto subjects = oracle::checked_functions(call.file, functions, call.run.matches);
  const outputs::FunctionExtent* reported = nullptr;
  std::optional<outputs::FunctionMap> written;  // The functions of the test's own code.
  for (const DirectiveId id : call.file.directives.ids()) {
    const semantics::Directive& directive = call.file.directives[id];
    const outputs::FunctionExtent* subject = subjects[id];
    if (subject == reported || call.run.matches[id].empty() ||
        (directive.kind != Kind::Plain && directive.kind != Kind::Dag))
      continue;
    const Span match = call.run.matches[id].back().span;
    if (!oracle::strays_from(subject, functions, match) || !call.may_try()) continue;
    // The checks below follow this one out of the function, and are the same fault.
    reported = subject;
    if (!written) written.emplace(call.draft.saved().text(), "");
    const bool is_there = call.matches_of(id, subject->text, directive.count).size() == directive.count;
    Finding& finding = findings.emplace_back(call.finding(
        Rule::OtherFunction, id, call.line_of(match),
        fmt::format("This check is about {}, but is met on output line {}, in {}. In its own function it {}.",
                    quotation(subject->name), call.line_of(match).value(),
                    quotation(functions.holding(match.begin)->name),
                    is_there ? "matches only out of order" : "has no match")));
    finding.is_weak = !is_plainly_astray(call, id, functions, *written, *subject, *functions.holding(match.begin));
  }
}

}  // namespace checks::rules
