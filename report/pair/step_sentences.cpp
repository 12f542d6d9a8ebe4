#include "report/pair/step_sentences.hpp"

#include <fmt/format.h>

namespace report {
namespace {

using semantics::Kind;

std::string place_in_words(const checks::Pair& pair, semantics::Offset offset) {
  if (offset == semantics::Offset{}) return "the start";
  if (offset.value() == pair.input().text().size()) return "the end";
  const semantics::Place found = pair.locate(offset).place;
  const semantics::Span line = pair.input().span_of(pair.input().line_of(offset));
  if (offset == line.begin) return fmt::format("the start of line {}", found.line.value());
  if (offset == line.end) return fmt::format("the end of line {}", found.line.value());
  return fmt::format("column {} of line {}", found.column, found.line.value());
}

std::string action_in_words(const semantics::Directive& directive, const greedy::Step& step) {
  if (directive.kind == Kind::EndOfInput) return "FileCheck goes to the end of the input.";
  if (step.outcome == greedy::Step::Outcome::WrongLine) return "FileCheck counts the line breaks before the match of";
  if (step.label_scan) return "To cut the input into blocks, FileCheck first looks for the label";
  if (directive.kind == Kind::Label) return "FileCheck ends the block by matching its label again:";
  if (directive.kind == Kind::Not)
    return directive.implicit ? "FileCheck looks for the text that --implicit-check-not forbids."
                              : "FileCheck looks for forbidden text:";
  if (directive.count > 1)
    return fmt::format("FileCheck looks for match {} of {} for", step.last_round, directive.count);
  return "FileCheck looks for";
}

std::string result_in_words(const checks::Pair& pair, const oracle::TraceRow& row) {
  const greedy::Step& step = row.step;
  const Kind kind = pair.directive(step.directive).kind;
  const std::size_t line = pair.input().line_of(step.match.span.begin).value();
  switch (step.outcome) {
    case greedy::Step::Outcome::NotFound:
      if (kind == Kind::Not) return "It is not there, as it should not be.";
      return step.label_scan ? "It is not found, so FileCheck fails and stops."
                             : "It is not found, so this check fails.";
    case greedy::Step::Outcome::Unevaluable: return "A variable in it has no value, so this check fails.";
    case greedy::Step::Outcome::Discarded:
      return fmt::format("It is on line {}, but another DAG has that text. FileCheck tries again from {}.", line,
                         place_in_words(pair, step.overlapped.end));
    case greedy::Step::Outcome::WrongLine:
      return fmt::format("Line {} is not {} line, so this check fails.", line,
                         kind == Kind::Same ? "the same" : "the next");
    case greedy::Step::Outcome::Found: break;
  }
  if (kind == Kind::EndOfInput) return {};
  if (kind == Kind::Not) return fmt::format("It is on line {}, so this check fails.", line);
  if (step.label_scan) return fmt::format("It is on line {}. The checks above it must match before there.", line);
  return fmt::format("It takes the first match, on line {}.", line);
}

}  // namespace

StepInSentences in_sentences(const checks::Pair& pair, const oracle::TraceRow& row) {
  const semantics::Directive& directive = pair.directive(row.step.directive);
  const bool searches = directive.kind != Kind::EndOfInput && row.step.outcome != greedy::Step::Outcome::WrongLine;
  return {action_in_words(directive, row.step),
          searches ? fmt::format("It searches from {} to {}.", place_in_words(pair, row.step.range.begin),
                                 place_in_words(pair, row.step.range.end))
                   : "",
          result_in_words(pair, row)};
}

}  // namespace report
