#include "greedy/diagnostics/diagnostics.hpp"

#include <algorithm>
#include <map>

#include "greedy/diagnostics/intended_match.hpp"

namespace greedy {
namespace {

using semantics::Bindings;
using semantics::Directive;
using semantics::Kind;
using semantics::Offset;
using semantics::Piece;
using semantics::Span;
using Outcome = Step::Outcome;

Span at_start(Span span) { return {span.begin, span.begin}; }

bool needs_escape(char c) { return c == '"' || semantics::byte_of(c) < ' ' || semantics::byte_of(c) > '~'; }

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    const unsigned byte = semantics::byte_of(c);
    if (c == '\t' || c == '\n') {
      out += c == '\t' ? "\\t" : "\\n";
    } else if (c == '\\' || c == '"') {
      out += {'\\', c};
    } else if (needs_escape(c)) {
      out += '\\';
      for (const unsigned shift : {6U, 3U, 0U}) out += static_cast<char>('0' + ((byte >> shift) & 7U));
    } else {
      out += c;
    }
  }
  return out;
}

/// FileCheck does not escape a value whose only special bytes are backslashes, so Windows paths stay readable.
std::string quoted_value(std::string_view value) {
  if (std::ranges::none_of(value, needs_escape)) return "\"" + std::string{value} + "\"";
  return "\"" + escaped(value) + "\" (escaped value)";
}

std::string wrong_line_headline(const Directive& directive, std::string_view gap) {
  const std::string name = std::string{directive.prefix}.append(suffix_of(directive.kind));
  if (directive.kind == Kind::Same) return name + ": is not on the same line as the previous match";
  if (semantics::line_breaks_in(gap) == 0) return name + ": is on the same line as previous match";
  return name + ": is not on the line after the previous match";
}

}  // namespace

std::string headline(const Directive& directive, const Step& step, std::string_view input) {
  if (step.outcome == Outcome::Unevaluable) return step.faults.front().message;
  if (step.outcome == Outcome::WrongLine) return wrong_line_headline(directive, slice(input, step.range));
  std::string text = directive.name() + (directive.kind == Kind::Not ? ": excluded" : ": expected") +
                     (step.outcome == Outcome::NotFound ? " string not found in input" : " string found in input");
  if (directive.count > 1)
    text += " (" + std::to_string(step.round) + " out of " + std::to_string(directive.count) + ")";
  return text;
}

void Diagnostics::observe(const Step& step, const Bindings& bindings) {
  if (!is_wanted(step)) return;
  if (step.outcome == Outcome::WrongLine) {
    wrong_line(step);
  } else if (step.outcome == Outcome::NotFound || step.outcome == Outcome::Unevaluable) {
    no_match(step, bindings);
  } else {
    for (Step round = step; round.round <= step.last_round; ++round.round) match(round, bindings);
  }
}

bool Diagnostics::is_wanted(const Step& step) const {
  const Kind kind = file_.directives[step.directive].kind;
  if (verbosity_ == Verbosity::Everything || step.is_error(kind)) return true;
  return verbosity_ == Verbosity::Matches && step.outcome == Outcome::Found && kind != Kind::EndOfInput;
}

void Diagnostics::match(const Step& step, const Bindings& bindings) {
  const bool excluded = file_.directives[step.directive].kind == Kind::Not;
  std::vector<Note> notes = values(step, step.match.span.begin, bindings);
  std::ranges::move(captures(step), std::back_inserter(notes));

  const auto kind = excluded ? Annotation::Kind::Excluded : Annotation::Kind::Expected;
  annotate(kind, step, step.match.span);
  for (const Note& note : notes) annotate(kind, step, note.span, note.text);
  if (step.outcome == Outcome::Discarded) reclassify(Annotation::Kind::Discarded, step);
  if (annotating_ && !excluded) return;

  write_headline(step);
  write_note(step.match.span, "found here");
  for (const Note& note : notes) write_note(note.span, note.text);
  if (step.outcome == Outcome::Discarded)
    write_note(step.overlapped, "match discarded, overlaps earlier DAG match here");
}

void Diagnostics::no_match(const Step& step, const Bindings& bindings) {
  const Directive& directive = file_.directives[step.directive];
  const std::vector<Note> notes = values(step, step.range.begin, bindings);
  auto kind = directive.kind == Kind::Not ? Annotation::Kind::Absent : Annotation::Kind::Missing;
  if (step.outcome == Outcome::Unevaluable) kind = Annotation::Kind::Invalid;

  annotate(kind, step, step.range);
  for (const semantics::Fault& fault : step.faults) annotate(kind, step, at_start(step.range), fault.message);
  for (const Note& note : notes) annotate(kind, step, note.span, note.text);
  if (annotating_ && kind == Annotation::Kind::Absent) return;

  for (const semantics::Fault& fault : step.faults) write_fault(page_, file_, fault);
  if (step.faults.empty()) {
    write_headline(step);
    write_note(at_start(step.range), "scanning from here");
  }
  for (const Note& note : notes) write_note(note.span, note.text);
  if (directive.kind == Kind::Not) return;
  if (const auto distance = intended_match(directive.pattern.source(), slice(input_.text(), step.range))) {
    const Span intended{step.range.begin + *distance, step.range.begin + *distance};
    annotate(Annotation::Kind::Intended, step, intended);
    write_note(intended, "possible intended match here");
  }
}

void Diagnostics::wrong_line(const Step& step) {
  if (verbosity_ == Verbosity::Errors) {
    annotate(Annotation::Kind::WrongLine, step, step.match.span);
  } else {
    reclassify(Annotation::Kind::WrongLine, step);
  }
  write_headline(step);
  write_note(at_start(step.match.span), "'next' match was here");
  write_note(at_start(step.range), "previous match ended here");
  const std::string_view gap = slice(input_.text(), step.range);
  if (file_.directives[step.directive].kind != Kind::Same && semantics::line_breaks_in(gap) > 1) {
    const Offset skipped = step.range.begin + semantics::past_line_break(gap, 0);
    write_note({skipped, skipped}, "non-matching line after previous match is here");
  }
}

/// A "captured var" note for the last definition of each name, in input order. At one position, strings come before
/// numbers, and then names are in order.
std::vector<Diagnostics::Note> Diagnostics::captures(const Step& step) const {
  std::map<std::pair<bool, std::string_view>, Span> last;
  auto capture = step.match.captures.begin();
  for (const Piece& piece : file_.directives[step.directive].pattern.pieces) {
    if (piece.defines) last[{piece.expression != nullptr, file_.variables()[piece.variable].name}] = *capture++;
  }
  std::vector<Note> notes;
  notes.reserve(last.size());
  for (const auto& [name, span] : last) notes.push_back({span, "captured var \"" + std::string{name.second} + "\""});
  std::ranges::stable_sort(notes, {}, [](const Note& note) { return note.span.begin; });
  return notes;
}

/// A `with "X" equal to` note for each use. FileCheck evaluates the uses again after a match, so a variable that the
/// match redefined shows its new value.
std::vector<Diagnostics::Note> Diagnostics::values(const Step& step, Offset at, const Bindings& bindings) const {
  std::vector<Note> notes;
  for (const Piece& piece : file_.directives[step.directive].pattern.pieces) {
    std::optional<std::string> value;
    std::vector<semantics::Fault> reported_already;
    if (piece.kind == Piece::Kind::NumericUse) value = text_of(*piece.expression, bindings, reported_already);
    if (piece.kind == Piece::Kind::StringUse && bindings.find(piece.variable) != nullptr) {
      value = *bindings.find(piece.variable);
    }
    if (value) notes.push_back({{at, at}, "with \"" + escaped(piece.text) + "\" equal to " + quoted_value(*value)});
  }
  return notes;
}

void Diagnostics::annotate(Annotation::Kind kind, const Step& step, Span span, std::string note) {
  if (annotating_) annotations_.push_back({kind, step.directive, span, std::move(note)});
}

/// Changes the kind of the annotations just made for the step's directive.
void Diagnostics::reclassify(Annotation::Kind kind, const Step& step) {
  for (Annotation& annotation : annotations_ | std::views::reverse) {
    if (annotation.directive != step.directive || annotation.kind == kind) break;
    annotation.kind = kind;
  }
}

void Diagnostics::write_headline(const Step& step) {
  const Directive& directive = file_.directives[step.directive];
  write_message(page_, file_, directive.text, step.is_error(directive.kind) ? Severity::Error : Severity::Remark,
                headline(directive, step, input_.text()));
}

void Diagnostics::write_note(Span span, std::string_view text) {
  write_message(page_, input_, span, Severity::Note, text);
}

}  // namespace greedy
