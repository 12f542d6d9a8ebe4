#include "checks/accept/segments.hpp"

#include <algorithm>

#include "checks/accept/extent.hpp"
#include "outputs/instructions.hpp"

namespace checks::accept {
namespace {

using oracle::Atom;
using oracle::Difference;
using oracle::WordPattern;
using oracle::diff::AlignedRow;
using oracle::diff::RowId;
using semantics::Piece;

Variable variable_of(const Evidence& evidence, solver::StepId step, const Piece& piece) {
  const oracle::diff::Values& values = evidence.pairer.values;
  const semantics::Pattern& pattern = evidence.pairer.model.directive_of(step).pattern;
  const auto definition = values.definition(step, oracle::diff::capture_index(pattern, piece));
  Variable variable{
      .name = values.name_of(definition), .piece = &piece, .directive = evidence.pairer.model.steps[step].directive};
  const std::optional<std::string_view> value = values.find(definition);
  if (!value) return variable;
  variable.value = *value;
  const semantics::Source& input = evidence.input();
  if (value->empty() || !input.holds(*value)) return variable;
  const Span span = variable.captured = input.span_of(*value);
  if (outputs::word_at(input.text(), span.begin).end != span.end) return variable;
  variable.word = evidence.reading().name_at(span.begin);
  variable.before = variable.word.substr(0, variable.word.size() - value->size());
  return variable;
}

std::vector<Variable> variables_of(const Evidence& evidence, const solver::Use& use) {
  std::vector<Variable> variables;
  for (const solver::Origin& origin : use.origins) {
    if (origin.kind == solver::Origin::Kind::Capture)
      variables.push_back(variable_of(evidence, origin.step, evidence.pairer.model.definition_of(origin)));
  }
  return variables;
}

Segment plain_segment(const Atom& atom) {
  const bool is_literal = atom.kind == Atom::Kind::Literal;
  return {.kind = is_literal ? Segment::Kind::Literal : Segment::Kind::Regex,
          .written = atom.written,
          .text = atom.text,
          .starts_word = atom.starts_word,
          .piece = atom.piece};
}

class RowCutter {
 public:
  RowCutter(const Evidence& evidence, RowId id)
      : evidence_(evidence),
        row_(evidence.pairer.rows[id]),
        aligned_(evidence.alignment.rows[id]),
        pattern_(aligned_.change ? aligned_.pattern : evidence.pairer.values.pattern_of(row_, {}, true)),
        base_(aligned_.placement ? aligned_.placement->range.begin : Offset{}) {}

  Items cut() && {
    for (const solver::StepId step : row_.steps) {
      items_.push_back({.source = evidence_.pairer.model.steps[step].directive,
                        .kind = evidence_.pairer.model.directive_of(step).kind,
                        .stays = true,
                        .is_deleted = !aligned_.placement});
      if (aligned_.placement) items_.back().place = aligned_.spans[items_.size() - 1];
    }
    if (!aligned_.placement) return std::move(items_);
    std::size_t atom = 0;
    for (const Difference& difference : aligned_.change ? aligned_.change->differences : std::vector<Difference>{}) {
      for (; atom < difference.first_atom; ++atom) keep(atom);
      replace(difference);
      atom = difference.end_atom;
    }
    for (; atom < pattern_.atoms.size(); ++atom) keep(atom);
    for (std::size_t part = 0; part < items_.size(); ++part) {
      Item& item = items_[part];
      if (item.kind == Kind::Same && item.is_reworded && !item.has_word() && part > 0) write_anew(part);
      item.is_deleted = item.is_reworded && !item.has_word();
    }
    return std::move(items_);
  }

 private:
  [[nodiscard]] Span in_input(Span span) const { return {base_ + span.begin.value(), base_ + span.end.value()}; }

  [[nodiscard]] Segment segment_of(std::size_t index) const {
    const Atom& atom = pattern_.atoms[index];
    Segment segment = plain_segment(atom);
    if (const std::optional<Span> kept = aligned_.change ? aligned_.change->kept[index] : std::nullopt) {
      segment.at = in_input(*kept).begin;
      segment.size = kept->size();
      if (atom.is_variable()) segment.text = slice(evidence_.input().text(), in_input(*kept));
    }
    if (!atom.is_variable()) return segment;
    const solver::StepId step = row_.steps[atom.part];
    const Piece& piece = *atom.piece;
    segment.kind = piece.defines ? Segment::Kind::Definition : Segment::Kind::Use;
    if (piece.defines) {
      Variable& variable = segment.variables.emplace_back(variable_of(evidence_, step, piece));
      // A number is stored by its value, which does not say where it was.
      if (piece.expression != nullptr && !atom.starts_word && pattern_.atoms[index - 1].starts_word) {
        variable.before = pattern_.atoms[index - 1].text;
        variable.word = variable.before + segment.text;
      }
    } else if (piece.is_use()) {
      segment.variables = variables_of(evidence_, oracle::diff::use_at(evidence_.pairer.model.steps[step], piece));
    } else {
      const Piece& repeated = evidence_.pairer.model.directive_of(step).pattern.pieces[piece.definition];
      segment.variables = {variable_of(evidence_, step, repeated)};
    }
    return segment;
  }

  void keep(std::size_t index) {
    const Atom& atom = pattern_.atoms[index];
    if (atom.written.empty()) return;
    Segment segment = segment_of(index);
    // Without its sigil, the `{{.*}}` of `%{{.*}}` would stand for anything.
    const bool has_lost_sigil = segment.kind == Segment::Kind::Regex && index > 0 && aligned_.change &&
                                !aligned_.change->kept[index - 1] && pattern_.atoms[index - 1].text == "%";
    if (has_lost_sigil) {
      items_[atom.part].dropped.push_back({segment_of(index - 1), segment});
      segment = output_segment(evidence_, {segment.at, segment.at + segment.size});
    }
    items_[atom.part].segments.push_back(std::move(segment));
  }

  /// A SAME that has kept none of its words gets those that are now between its neighbours.
  void write_anew(std::size_t part) {
    const semantics::Source& input = evidence_.input();
    const Offset begin = items_[part - 1].place.value_or(Span{}).end;
    const Offset end =
        part + 1 < items_.size() ? aligned_.spans[part + 1].begin : input.span_of(input.line_of(begin)).end;
    std::string_view text = slice(input.text(), Span{begin, std::max(begin, end)});
    text = semantics::trim({std::ranges::find_if(text, outputs::is_word_byte), text.end()});
    if (text.empty() || closes_unopened_bracket(text)) return;
    items_[part].place = input.span_of(text);
    items_[part].segments = {output_segment(evidence_, input.span_of(text))};
  }

  void replace(const Difference& difference) {
    const std::vector<Atom>& atoms = pattern_.atoms;
    if (atoms.empty()) return;
    const bool ends_part =
        difference.first_atom == atoms.size() || atoms[difference.first_atom].kind == Atom::Kind::Gap;
    Item& item = items_[atoms[difference.first_atom - (ends_part ? 1 : 0)].part];
    item.is_reworded = true;
    const Span actual = in_input(difference.actual);
    const auto is_edge = [&](std::size_t atom) { return atom >= atoms.size() || atoms[atom].kind == Atom::Kind::Gap; };
    item.has_new_start = item.has_new_start || is_edge(difference.first_atom - 1);
    item.has_new_end = item.has_new_end || is_edge(difference.end_atom);
    Segment output = output_segment(evidence_, actual);
    if (add_alternative(difference, output.text, item)) return;
    note_change(difference, output.text, item);
    for (std::size_t first = difference.first_atom; first < difference.end_atom; first = pattern_.word_end(first)) {
      std::vector<Segment> word;
      for (std::size_t atom = first; atom < pattern_.word_end(first); ++atom) word.push_back(segment_of(atom));
      if (std::ranges::count(word, Segment::Kind::Use, &Segment::kind) > 0) output.replaces = Segment::Replaces::Use;
      if (std::ranges::any_of(word, &Segment::has_word))
        output.replaces = std::max(output.replaces, Segment::Replaces::Text);
      if (pattern_.atoms[first].kind == Atom::Kind::Wild)
        output.replaces = std::max(output.replaces, Segment::Replaces::Wildcard);
      if (word.size() == 1 && word.front().text.size() > 1 && word.front().text.starts_with('%'))
        output.replaces = std::max(output.replaces, Segment::Replaces::Name);
      if (word.size() > 1 || word.front().kind != Segment::Kind::Literal) item.dropped.push_back(std::move(word));
    }
    if (difference.end_atom == difference.first_atom + 1 && atoms[difference.first_atom].kind == Atom::Kind::Literal &&
        oracle::tokens_of(output.text).size() == 1)
      output.old_word = atoms[difference.first_atom].text;
    if (!output.text.empty()) item.segments.push_back(std::move(output));
  }

  /// A regex with alternatives is there for another version or host, so new text in its place is one more of them.
  bool add_alternative(const Difference& difference, std::string_view text, Item& item) {
    const bool is_insertion = difference.first_atom == difference.end_atom;
    for (const std::size_t index : {difference.first_atom - (is_insertion ? 1 : 0), difference.first_atom}) {
      if (index >= pattern_.atoms.size() || (!is_insertion && difference.end_atom != index + 1)) continue;
      const Segment old = segment_of(index);
      if (old.kind != Segment::Kind::Regex || old.written.empty() || old.size > 0 ||
          (!semantics::contains(old.piece->text, "|") && !old.piece->text.ends_with(")?")))
        continue;
      if (index < difference.first_atom && !item.segments.empty()) item.segments.pop_back();
      pattern_.atoms[index].written = {};
      const std::string regex{old.piece->text};
      item.segments.push_back(
          regex_segment(text.empty() ? "(" + regex + ")?" : regex + "|" + semantics::escape_regex(text)));
      return true;
    }
    return false;
  }

  /// Notes the change with the literal words on one side of it or on both, so that a NOT can be searched for it.
  void note_change(const Difference& difference, const std::string& text, Item& item) const {
    const std::vector<Atom>& atoms = pattern_.atoms;
    const auto is_word = [&](std::size_t atom) { return outputs::has_word_byte(atoms[atom].text); };
    std::size_t first = difference.first_atom;
    for (bool has_word = false; !has_word && first > 0 && atoms[first - 1].kind == Atom::Kind::Literal; --first)
      has_word = is_word(first - 1);
    std::size_t end = difference.end_atom;
    for (bool has_word = false; !has_word && end < atoms.size() && atoms[end].kind == Atom::Kind::Literal; ++end)
      has_word = is_word(end);
    for (const auto& [from, to] : {std::pair{first, end}, {first, difference.end_atom}, {difference.first_atom, end}}) {
      TextChange change;
      for (std::size_t atom = from; atom <= to; ++atom) {
        if (atom == difference.first_atom) change.to += text;
        if (atom == to) break;
        change.from.emplace_back(oracle::shown_text(atoms[atom]));
        if (atom < difference.first_atom || atom >= difference.end_atom) change.to += atoms[atom].text;
      }
      if (std::ranges::count_if(change.from, outputs::has_word_byte) > 1) item.changes.push_back(std::move(change));
    }
  }

  const Evidence& evidence_;
  const oracle::diff::Row& row_;
  const AlignedRow& aligned_;
  WordPattern pattern_;
  Offset base_;
  Items items_;
};

}  // namespace

Items items_of_row(const Evidence& evidence, RowId row) { return RowCutter{evidence, row}.cut(); }

Item item_of_not(const Evidence& evidence, DirectiveId id) {
  Item item{.source = id, .kind = Kind::Not, .stays = true};
  const solver::NotCheck* not_check = evidence.pairer.model.gap_of(id).second;
  WordPattern pattern;
  pattern.add(evidence.pair.directive(id), {});
  for (const Atom& atom : pattern.atoms) {
    if (atom.written.empty()) continue;
    Segment& segment = item.segments.emplace_back(plain_segment(atom));
    if (not_check == nullptr || !atom.piece->is_use()) continue;
    const solver::Use& use = *std::ranges::find(not_check->uses, atom.piece, &solver::Use::piece);
    segment.kind = Segment::Kind::Use;
    segment.variables = variables_of(evidence, use);
    segment.text = evidence.pairer.values.text_of(use).value_or("");
  }
  return item;
}

Item item_of_line(const Evidence& evidence, Line line, std::size_t section) {
  const semantics::Options& options = evidence.pair.file().options;
  const std::string_view checks = evidence.pair.draft().saved().text();
  const std::string_view whole = evidence.input().text_of(line);
  Item item{.place = evidence.input().span_of(line), .room = evidence.input().span_of(line), .section = section};
  const auto add = [&](std::string_view part) {
    item.segments.push_back(output_segment(evidence, evidence.input().span_of(part)));
  };
  std::string_view text = options.strict_whitespace && options.match_full_lines ? whole : semantics::trim(whole);
  if (semantics::trim(text).empty()) {
    item.segments = {
        regex_segment(!whole.empty() && semantics::contains(checks, "{{  $}}") ? "  $" : "^[[:blank:]]*$")};
    return item;
  }
  if (!options.match_full_lines) text = outputs::without_predecessors(text);
  // For x86, LLVM's script checks the comment that decodes a shuffle, in place of the operands.
  const std::size_t comment = text.find(" # ");
  if (evidence.is_generated[section] && comment != semantics::npos && text.substr(comment + 4).starts_with("mm") &&
      semantics::contains(text.substr(comment), " = ") && semantics::contains(checks, "{{.*#+}}")) {
    add(text.substr(0, text.find(' ') + 1));
    item.segments.push_back(regex_segment(".*#+"));
    text.remove_prefix(comment + 2);
  }
  add(text);
  return item;
}

}  // namespace checks::accept
