#include "oracle/conflicts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "oracle/diff/resemblance.hpp"

namespace oracle {
namespace {

using semantics::Directive;
using semantics::Kind;
using semantics::Match;
using semantics::Offset;
using semantics::Operand;
using semantics::Piece;
using semantics::Span;
using Reason = Impasse::Reason;

class ConflictDescriber {
 public:
  ConflictDescriber(const semantics::CheckFile& file, const semantics::Source& input, const Diff* diff,
                    semantics::Deadline deadline)
      : file_(file),
        source_(input),
        input_(input.text()),
        matcher_(input_, deadline),
        definitions_(file.variables().size()) {
    for (const Edit& edit : diff != nullptr ? std::span{diff->edits} : std::span<const Edit>{}) {
      for (const semantics::DirectiveId id : edit.directives) edits_[id] = &edit;
    }
    for (const Directive& directive : file.directives) {
      for (const Piece& piece : directive.pattern.pieces) {
        if (piece.defines && piece.regex != nullptr) definitions_[piece.variable] = piece.regex;
      }
    }
  }

  Conflict study(const solver::Conflict& conflict, bool in_full) try {
    std::set<semantics::VariableId> read;
    for (const auto& member : conflict.members) {
      for (const Piece& piece : file_.directives[member.directive].pattern.pieces) {
        std::ranges::copy(variables_read(piece), std::inserter(read, read.end()));
      }
    }
    Conflict studied{.minimal = conflict.minimal};
    for (const auto& [id, attempt] : conflict.members) {
      const std::size_t index = studied.members.size();
      Member& member = studied.members.emplace_back(Member{.directive = id});
      if (!attempt || !in_full) continue;
      member.attempt = attempt->span;
      member.captures = captures_read(file_.directives[id], *attempt, read);
      if (index < first_members_shown || index + last_members_shown >= conflict.members.size()) {
        member.lines_matched = count_lines(file_.directives[id]);
      }
    }
    if (conflict.obstacle && in_full) studied.impasse = impasse_at(*conflict.obstacle, conflict.members.size() == 1);
    return studied;
  } catch (const semantics::LimitReached&) {
    return study(conflict, false);
  }

 private:
  [[nodiscard]] std::vector<Value> captures_read(const Directive& directive, const Match& match,
                                                 const std::set<semantics::VariableId>& read) const {
    std::vector<Value> values;
    auto capture = match.captures.begin();
    for (const Piece& piece : directive.pattern.pieces) {
      if (!piece.defines) continue;
      const std::string_view text = slice(input_, *capture++);
      if (read.contains(piece.variable)) values.push_back({file_.variables()[piece.variable].name, std::string{text}});
    }
    return values;
  }

  std::size_t count_lines(const Directive& directive) {
    const std::vector<Operand> operands = operands_for(directive, nullptr);
    std::size_t lines = 0;
    for (Span range = semantics::whole(input_); lines < many_lines && range.begin <= range.end; ++lines) {
      const Match* match = matcher_.first(directive.pattern, operands, range);
      if (match == nullptr) break;
      range.begin =
          line_end(match->span.begin) + (directive.pattern.empty_line && match->span.begin != range.end ? 0 : 1);
    }
    return lines;
  }

  Impasse impasse_at(const solver::Obstacle& obstacle, bool alone) {
    const Directive& directive = file_.directives[obstacle.directive];
    WordPattern words;
    words.add(directive, by_piece(directive.pattern, obstacle.texts));
    Impasse impasse{.obstacle = obstacle, .wanted = words.shown()};
    switch (obstacle.kind) {
      case solver::Obstacle::Kind::NoValue: impasse.reason = Reason::NoValue; return impasse;
      case solver::Obstacle::Kind::Forbidden:
        impasse.reason = Reason::Forbidden;
        impasse.found = obstacle.found;
        return impasse;
      case solver::Obstacle::Kind::WrongLine:
        impasse.reason = Reason::WrongLine;
        impasse.found = obstacle.found;
        break;
      case solver::Obstacle::Kind::NoMatch: locate(impasse, directive, alone); break;
    }

    if (const auto line = due_line(directive, obstacle.range); line && obstacle.direct)
      impasse.due = liken(words, input_, *line);
    if (const auto edit = edits_.find(obstacle.directive); edit != edits_.end()) {
      defer_to(*edit->second, impasse);
      return impasse;
    }
    if (impasse.reason == Reason::WrongLine) return impasse;
    // If the line where the directive had to match is very like its pattern, that line is plainly the one meant, so
    // look for a closer one only in the lines right after it.
    Span range = obstacle.range;
    if (impasse.due && impasse.due->resemblance >= likeness::recognisable)
      range.end = std::min(range.end, line_end(line_end(impasse.due->text.end + 1) + 1));
    impasse.nearest = nearest_line(words, input_, range);
    if (impasse.nearest &&
        (impasse.nearest->words.empty() || (impasse.due && impasse.due->resemblance >= impasse.nearest->resemblance))) {
      impasse.nearest.reset();
    }
    return impasse;
  }

  void defer_to(const Edit& edit, Impasse& impasse) const {
    if (impasse.due) impasse.due->words = {};
    if (edit.op != Edit::Op::Changed) return;
    const Span line = source_.span_of(edit.line);
    (impasse.due && line.contains(impasse.due->text) ? impasse.due : impasse.nearest) = {line, 1, edit.expected,
                                                                                         edit.words};
  }

  /// Sets the reason why `directive` has no usable match, by looking for one in its search range, then after the range,
  /// then before it.
  void locate(Impasse& impasse, const Directive& directive, bool alone) {
    const Span range = impasse.obstacle.range;
    const std::vector<Operand> operands = operands_for(directive, &impasse.obstacle.texts);
    if (impasse.obstacle.round > 0) {
      impasse.reason = Reason::TooFew;
    } else if (alone) {
      impasse.reason = Reason::Nowhere;
    } else if (const Match* ahead = matcher_.first(directive.pattern, operands, {range.begin, Offset{input_.size()}})) {
      impasse.found = ahead->span;
      impasse.reason = directive.kind == Kind::Dag && ahead->span.end <= range.end ? Reason::Crowded : Reason::TooLate;
    } else {
      impasse.reason = Reason::OtherValues;
    }
    if (impasse.reason != Reason::OtherValues && impasse.reason != Reason::TooLate) return;
    for (Span rest = semantics::whole(input_); rest.begin < range.begin;) {
      const Match* behind = matcher_.first(directive.pattern, operands, rest);
      if (behind == nullptr || behind->span.begin >= range.begin) break;
      // If there are matches on both sides of the range, report the nearer one. A distant earlier match is probably in
      // another function.
      if (!impasse.found || impasse.reason == Reason::TooEarly ||
          range.begin - behind->span.begin < impasse.found->begin - range.begin) {
        impasse.reason = Reason::TooEarly;
        impasse.found = behind->span;
      }
      rest.begin = line_end(behind->span.begin) + 1;
    }
  }

  [[nodiscard]] std::optional<Span> due_line(const Directive& directive, Span range) const {
    const auto breaks = directive.line_breaks_wanted();
    if (!breaks) return std::nullopt;
    const std::size_t begin =
        *breaks == 0 ? range.begin.value() : semantics::past_line_break(input_, range.begin.value());
    if (begin >= input_.size()) return std::nullopt;
    return Span{Offset{begin}, line_end(Offset{begin})};
  }

  /// The values to search with. A use whose value is not in `texts` stands for the regex that defines its variable.
  [[nodiscard]] std::vector<Operand> operands_for(const Directive& directive, const solver::UseTexts* texts) const {
    std::vector<Operand> operands;
    for (const Piece& piece : directive.pattern.pieces) {
      if (!piece.is_use()) continue;
      const std::optional<std::string>* text = texts != nullptr ? &(*texts)[operands.size()] : nullptr;
      const semantics::Regex* regex = piece.regex != nullptr ? piece.regex : definitions_[piece.variable];
      const std::string* defined = file_.defines().find(piece.variable);
      if (text != nullptr && text->has_value()) {
        operands.emplace_back(**text);
      } else if (regex != nullptr) {
        operands.emplace_back(regex);
      } else {
        operands.emplace_back(defined != nullptr ? std::string_view{*defined} : std::string_view{});
      }
    }
    return operands;
  }

  [[nodiscard]] Offset line_end(Offset from) const {
    return Offset{std::min(input_.find('\n', from.value()), input_.size())};
  }

  const semantics::CheckFile& file_;
  const semantics::Source& source_;
  std::string_view input_;
  std::map<semantics::DirectiveId, const Edit*> edits_;
  semantics::Matcher matcher_;
  semantics::Table<semantics::VariableId, const semantics::Regex*> definitions_;
};

}  // namespace

std::vector<Conflict> describe_conflicts(const semantics::CheckFile& file, const semantics::Source& input,
                                         const std::vector<solver::Conflict>& conflicts,
                                         const std::vector<bool>& confirmed, const Diff* diff,
                                         semantics::Deadline deadline) {
  constexpr std::size_t always_in_full = 50;
  std::vector<Conflict> studied;
  if (conflicts.empty()) return studied;
  ConflictDescriber describer{file, input, diff, semantics::with_grace(deadline)};
  for (const solver::Conflict& conflict : conflicts) {
    studied.push_back(describer.study(conflict, studied.size() < always_in_full || !semantics::has_passed(deadline)));
    studied.back().confirmed = confirmed[studied.size() - 1];
  }
  std::ranges::stable_sort(studied, {}, &Conflict::focus);
  return studied;
}

}  // namespace oracle
