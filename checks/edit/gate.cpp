#include "checks/edit/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "checks/edit/draft.hpp"
#include "checks/edit/editor.hpp"
#include "checks/edit/marks.hpp"
#include "oracle/greedy_run.hpp"
#include "semantics/encoding.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks {
namespace {

using semantics::Line;
using semantics::Source;

/// The directives that any of the calls reads. Unlike FileCheck's parser, this gets through a file with syntax errors.
std::vector<Mark> checks_in(const Source& text, const std::vector<Reader>& calls) {
  Names prefixes;
  Names comments;
  for (const Reader& call : calls) {
    std::ranges::copy(semantics::parse::check_prefixes(call.options), std::back_inserter(prefixes));
    std::ranges::copy(semantics::parse::comment_prefixes(call.options), std::back_inserter(comments));
  }
  return scan(text.text(), prefixes, comments).live;
}

std::string_view wording_of(const Mark& check) { return {check.word.begin(), check.pattern().end()}; }

/// Those of `checks` that `others` does not have word for word.
std::vector<Mark> checks_not_in(std::vector<Mark> checks, const std::vector<Mark>& others) {
  std::map<std::string_view, std::size_t> copies;
  for (const Mark& other : others) ++copies[wording_of(other)];
  std::erase_if(checks, [&](const Mark& check) {
    std::size_t& left = copies[wording_of(check)];
    if (left == 0) return false;
    --left;
    return true;
  });
  return checks;
}

/// The first use, on one of `lines`, of a variable that nothing before it defines.
std::optional<std::pair<Line, std::string_view>> undefined_use(const semantics::CheckFile& file,
                                                               const std::set<Line>& lines) {
  std::set<semantics::VariableId> defined{semantics::line_variable};
  for (const semantics::Directive& directive : file.directives) {
    for (const semantics::Piece& piece : directive.pattern.pieces) {
      for (const semantics::VariableId variable : variables_read(piece)) {
        if (lines.contains(directive.line) && !defined.contains(variable) && file.defines().find(variable) == nullptr)
          return std::pair{directive.line, file.variables()[variable].name};
      }
      if (piece.defines) defined.insert(piece.variable);
    }
  }
  return std::nullopt;
}

std::optional<Line> first_skipped(const std::vector<Line>& lines, const Source& output,
                                  const semantics::Assignment& assignment) {
  if (lines.empty()) return std::nullopt;
  semantics::Table<Line, bool> is_matched{output.last_line().value() + 2};
  for (const std::vector<semantics::Match>& matches : assignment) {
    for (const semantics::Match& match : matches) is_matched[output.line_of(match.span.begin)] = true;
  }
  const auto skipped = std::ranges::find_if(lines, [&](Line line) { return !is_matched[line]; });
  return skipped != lines.end() ? std::optional{*skipped} : std::nullopt;
}

std::optional<Objection> try_call(const Rewrite& rewrite, const Source& tried, const Reader& call, std::size_t index,
                                  const std::set<Line>& new_lines) {
  semantics::Options options = call.options;
  options.allow_unused_prefixes = options.allow_unused_prefixes || !rewrite.excused.empty();
  const Draft draft{tried, options};
  const Source& source = draft.file().source();
  if (!draft.is_valid()) {
    const semantics::Fault& fault = draft.parsed().faults.back();
    const bool is_in_file = source.holds(fault.at);
    // The fault is in a flag. Without an output, the flags were only guessed from a RUN line, so the rewrite is not
    // to blame.
    if (!is_in_file && !call.output) return std::nullopt;
    const Line line = is_in_file ? source.line_of(source.span_of(fault.at).begin) : Line{};
    // Nor is it to blame for a reader that refused the file before, unless the fault is in a new check.
    if (!call.output && !new_lines.contains(line) && !Draft{rewrite.before, options}.is_valid()) return std::nullopt;
    return Objection{Objection::Kind::Refused, index, line, fault.message};
  }
  if (!call.output) {
    const auto use = call.knows_all_flags ? undefined_use(draft.file(), new_lines) : std::nullopt;
    if (!use) return std::nullopt;
    return Objection{Objection::Kind::Refused, index, use->first, semantics::undefined_variable(use->second).message};
  }
  const Source output{"output", canonical(std::string{*call.output}, options.blanks())};
  const oracle::GreedyRun run = oracle::run_greedy(draft.file(), output.text(), rewrite.deadline);
  if (run.passed) {
    const std::optional<Line> skipped = first_skipped(call.must_match, output, run.matches);
    if (!skipped) return std::nullopt;
    return Objection{Objection::Kind::SkipsOutput, index, *skipped, std::string{output.text_of(*skipped)}};
  }
  const semantics::Directive& failing = draft.file().directives[run.errors.front().step.directive];
  return Objection{
      Objection::Kind::Fails, index, failing.line,
      failing.implicit ? "--implicit-check-not=" + std::string{failing.text} : std::string{whole_text(failing)}};
}

std::vector<Reader> all_readers(const Rewrite& rewrite) {
  // If the rewrite changes a RUN line, it is the new one that will read the checks.
  const bool keeps_run_lines =
      read_script(rewrite.before.text()).commands == read_script(rewrite.after.text()).commands;
  std::vector<Reader> readers = rewrite.calls;
  std::ranges::move(unseen_readers(keeps_run_lines ? rewrite.before : rewrite.after, rewrite.calls, rewrite.elsewhere),
                    std::back_inserter(readers));
  // Something outside the file reads it, most likely with the default prefix.
  if (readers.empty()) readers.push_back({.options = {.allow_unused_prefixes = true}, .knows_all_flags = false});
  return readers;
}

bool reads_an_edit(const Rewrite& rewrite, const Reader& reader) {
  return !std::ranges::equal(checks_in(rewrite.before, {reader}), checks_in(rewrite.after, {reader}), {}, wording_of,
                             wording_of);
}

/// A file in plain ASCII can take either.
std::optional<Objection> foreign_encoding(const Source& before, const std::vector<Mark>& new_checks) {
  using semantics::Encoding;
  const Encoding own = semantics::encoding_of(before.text());
  for (const Mark& check : new_checks) {
    const Encoding encoding = semantics::encoding_of(check.rest);
    if (encoding != Encoding::Ascii && own != Encoding::Ascii &&
        (encoding == Encoding::Other) != (own == Encoding::Other))
      return Objection{Objection::Kind::Encoding, 0, check.line, std::string{wording_of(check)}};
  }
  return std::nullopt;
}

}  // namespace

UserError Objection::error() const {
  switch (kind) {
    case Kind::Refused: return UserError{"FileCheck would refuse the new checks: " + detail, "unverified"};
    case Kind::Fails: return UserError{"one of the new checks would fail: " + detail, "unverified"};
    case Kind::SkipsOutput: return UserError{"a line would have no check: " + detail, "unverified"};
    case Kind::LosesCheck: return UserError{"a check would be lost: " + detail, "unverified"};
    case Kind::Weaker:
      return UserError{fmt::format("the check on line {} would let more through: {}", line.value(), detail),
                       "unverified"};
    case Kind::ConflictMarker:
      return UserError{fmt::format("a merge has left a conflict marker on line {}", line.value()), "conflict-markers",
                       "Resolve the conflict first."};
    case Kind::Encoding: break;
  }
  return UserError{"the output is in another encoding than the file, as in " + detail, "encoding",
                   "Save both as UTF-8, or match those bytes with a regex."};
}

std::optional<Objection> objection_to_file(const Source& file) {
  const std::vector<semantics::Span> conflicts = conflicts_in(file.text());
  if (conflicts.empty()) return std::nullopt;
  return Objection{Objection::Kind::ConflictMarker, 0, file.line_of(conflicts.front().begin), ""};
}

std::vector<Witness> witnesses_against(const Rewrite& rewrite) {
  std::vector<Witness> witnesses;
  for (const Reader& call : rewrite.calls) {
    if (!call.output || !call.old_output) continue;
    const Draft before{rewrite.before, call.options};
    const Draft after{rewrite.completed.value_or(rewrite.after), call.options};
    if (!before.is_valid() || !after.is_valid()) continue;
    const Source output{"output", canonical(std::string{*call.output}, call.options.blanks())};
    std::ranges::move(
        find_witnesses({before.file(), after.file(), *call.old_output, output, rewrite.deadline, call.heeds_names}),
        std::back_inserter(witnesses));
  }
  return witnesses;
}

std::variant<ApprovedText, Objection> pass_gate(const Rewrite& rewrite) {
  if (auto objection = objection_to_file(rewrite.before)) return *objection;
  const std::vector<Reader> readers = all_readers(rewrite);
  std::vector<Mark> old_checks = checks_in(rewrite.before, readers);
  const std::vector<Mark> new_checks = checks_in(rewrite.after, readers);
  const std::vector<Mark> added = checks_not_in(new_checks, old_checks);
  if (auto objection = foreign_encoding(rewrite.before, added)) return *objection;
  std::set<Line> new_lines;
  for (const Mark& check : added) new_lines.insert(check.line);
  std::erase_if(old_checks, [&](const Mark& check) { return rewrite.replaced.contains(check.line); });
  const std::vector<Mark> gone = checks_not_in(old_checks, new_checks);
  if (gone.size() > (rewrite.replaced.empty() ? new_lines.size() : 0))
    return Objection{Objection::Kind::LosesCheck, 0, gone.front().line, std::string{wording_of(gone.front())}};

  const Source tried = without_checks(rewrite.after, readers, rewrite.excused);
  std::set<RunLine> untried;
  for (std::size_t index = 0; index < readers.size(); ++index) {
    Reader call = readers[index];
    if (!call.output && call.origin && reads_an_edit(rewrite, call)) untried.insert(*call.origin);
    if (rewrite.completed && call.output) {
      if (auto objection = try_call(rewrite, *rewrite.completed, call, index, {})) return *objection;
      call.output.reset();
    }
    if (auto objection = try_call(rewrite, tried, call, index, new_lines)) return *objection;
  }
  for (const Witness& witness : witnesses_against(rewrite)) {
    if (!rewrite.given_up.contains(witness.check))
      return Objection{Objection::Kind::Weaker, rewrite.calls.size(), witness.check, witness.shown};
  }
  return ApprovedText{rewrite.before.text(), rewrite.after.text(), std::move(untried)};
}

Source without_checks(const Source& text, const std::vector<Reader>& calls, const std::set<Line>& lines) {
  const Editor editor{text};
  std::vector<semantics::Splice> blanks;
  for (const Mark& check : lines.empty() ? std::vector<Mark>{} : checks_in(text, calls)) {
    const std::string_view whole{check.word.begin(), check.rest.end()};
    if (lines.contains(check.line)) blanks.push_back(editor.replace(whole, std::string(whole.size(), ' ')));
  }
  return editor.apply(std::move(blanks));
}

}  // namespace checks
