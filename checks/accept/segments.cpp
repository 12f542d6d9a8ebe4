#include "checks/accept/segments.hpp"

#include <algorithm>

#include "outputs/words.hpp"

namespace checks::accept {
namespace {

using oracle::Atom;
using oracle::Difference;
using oracle::WordPattern;
using oracle::diff::AlignedRow;
using oracle::diff::RowId;
using semantics::Piece;

Segment regex_segment(std::string regex) { return {.kind = Segment::Kind::Regex, .text = std::move(regex)}; }

Segment output_segment(const Evidence& evidence, Span span) {
  return {.kind = Segment::Kind::Output, .text = std::string{slice(evidence.input().text(), span)}, .at = span.begin};
}

/// Tests of LLVM IR leave out the comment that follows a label.
std::string_view without_predecessors(std::string_view line) {
  return semantics::trim_right(line.substr(0, line.find(" ; preds = ")));
}

/// Where new text that ends a pattern should stop: after the brackets that it opens have closed, and after the `#1` of
/// MLIR's `%results#1`.
Offset natural_end(std::string_view input, Span text, Offset limit) {
  const auto depth_after = [](std::size_t depth, char c) {
    if (semantics::contains("([{<", {&c, 1})) return depth + 1;
    return semantics::contains(")]}>", {&c, 1}) && depth > 0 ? depth - 1 : depth;
  };
  std::size_t depth = 0;
  for (const char c : slice(input, text)) depth = depth_after(depth, c);
  Offset end = text.end;
  for (; depth > 0 && end < limit; ++end) depth = depth_after(depth, input[end.value()]);
  if (depth > 0) return text.end;
  return end < limit && input[end.value()] == '#' ? outputs::word_at(input, end).end : end;
}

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
  const Span span = input.span_of(*value);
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
        fate_(evidence.alignment.rows[id]),
        pattern_(fate_.change ? fate_.pattern : evidence.pairer.values.pattern_of(row_, {}, true)),
        base_(fate_.placement ? fate_.placement->range.begin : Offset{}) {}

  Items cut() && {
    for (const solver::StepId step : row_.steps) {
      items_.push_back({.source = evidence_.pairer.model.steps[step].directive,
                        .kind = evidence_.pairer.model.directive_of(step).kind,
                        .stays = true,
                        .is_deleted = !fate_.placement});
      if (fate_.placement) items_.back().place = fate_.spans[items_.size() - 1];
    }
    if (!fate_.placement) return std::move(items_);
    std::size_t atom = 0;
    for (const Difference& difference : fate_.change ? fate_.change->differences : std::vector<Difference>{}) {
      for (; atom < difference.first_atom; ++atom) keep(atom);
      replace(difference);
      atom = difference.end_atom;
    }
    for (; atom < pattern_.atoms.size(); ++atom) keep(atom);
    if (fate_.change && !evidence_.is_from_script) pin_edges(*fate_.change);
    if (fate_.change && evidence_.is_from_script && row_.kind == Kind::Next && items_.size() == 1)
      cover_line(items_.front());
    for (Item& item : items_) item.is_deleted = item.is_reworded && !item.has_word();
    return std::move(items_);
  }

 private:
  [[nodiscard]] Span in_input(Span span) const { return {base_ + span.begin.value(), base_ + span.end.value()}; }

  [[nodiscard]] Segment segment_of(std::size_t index) const {
    const Atom& atom = pattern_.atoms[index];
    Segment segment = plain_segment(atom);
    if (!atom.is_variable()) return segment;
    if (const std::optional<Span> kept = fate_.change ? fate_.change->kept[index] : std::nullopt)
      segment.text = slice(evidence_.input().text(), in_input(*kept));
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
    if (!atom.written.empty()) items_[atom.part].segments.push_back(segment_of(index));
  }

  void replace(const Difference& difference) {
    const std::vector<Atom>& atoms = pattern_.atoms;
    if (atoms.empty()) return;
    const bool ends_part =
        difference.first_atom == atoms.size() || atoms[difference.first_atom].kind == Atom::Kind::Gap;
    Item& item = items_[atoms[difference.first_atom - (ends_part ? 1 : 0)].part];
    item.is_reworded = true;
    Span actual = in_input(difference.actual);
    if (difference.end_atom == atoms.size() && !actual.empty())
      actual.end =
          natural_end(evidence_.input().text(), actual, fate_.placement.value_or(oracle::diff::Placement{}).range.end);
    Segment output = output_segment(evidence_, actual);
    for (std::size_t first = difference.first_atom; first < difference.end_atom; first = pattern_.word_end(first)) {
      std::vector<Segment> word;
      for (std::size_t atom = first; atom < pattern_.word_end(first); ++atom) word.push_back(segment_of(atom));
      if (std::ranges::count(word, Segment::Kind::Use, &Segment::kind) > 0) output.replaces = Segment::Replaces::Use;
      if (std::ranges::any_of(word, &Segment::has_word))
        output.replaces = std::max(output.replaces, Segment::Replaces::Text);
      if (word.size() > 1 || word.front().kind != Segment::Kind::Literal) item.dropped.push_back(std::move(word));
    }
    if (difference.end_atom == difference.first_atom + 1 && atoms[difference.first_atom].kind == Atom::Kind::Literal &&
        oracle::tokens_of(output.text).size() == 1)
      output.old_word = atoms[difference.first_atom].text;
    if (!output.text.empty()) item.segments.push_back(std::move(output));
  }

  /// LLVM's scripts check the whole of each line.
  void cover_line(Item& item) const {
    const Span place = item.place.value_or(Span{});
    const semantics::Source& input = evidence_.input();
    const Span line = input.span_of(without_predecessors(semantics::trim(input.text_of(input.line_of(place.begin)))));
    std::vector<Segment>& segments = item.segments;
    if (segments.empty()) return;
    const Offset end =
        std::max(place.end, segments.back().at +
                                (segments.back().kind == Segment::Kind::Output ? segments.back().text.size() : 0));
    if (end < line.end) segments.push_back(output_segment(evidence_, {end, line.end}));
    if (line.begin < place.begin)
      segments.insert(segments.begin(), output_segment(evidence_, {line.begin, place.begin}));
  }

  /// A directive that only loses words or letters at its start or end would still match the old line. So it takes in
  /// what is next to it on the new one.
  void pin_edges(const oracle::WordAlignment& change) {
    const std::vector<Atom>& atoms = pattern_.atoms;
    for (const Difference& each : change.differences) {
      if (each.first_atom == each.end_atom) continue;
      Item& item = items_[atoms[each.first_atom].part];
      const std::string_view actual = slice(evidence_.input().text(), in_input(each.actual));
      std::string old;
      for (std::size_t atom = each.first_atom; atom < each.end_atom; ++atom) old += oracle::shown_text(atoms[atom]);
      if (!item.has_word()) continue;
      if (each.end_atom == atoms.size() && old.starts_with(actual)) pin_end(item, in_input(each.actual).end);
      const bool starts_part = each.first_atom == 0 || atoms[each.first_atom - 1].kind == Atom::Kind::Gap;
      if (starts_part && old.ends_with(actual)) pin_start(item, in_input(each.actual).begin, each.first_atom);
    }
  }

  void pin_end(Item& item, Offset end) const {
    if (item.segments.back().kind == Segment::Kind::Regex) return;
    const std::string_view input = evidence_.input().text();
    const Offset limit = fate_.placement.value_or(oracle::diff::Placement{}).range.end;
    const Offset next{std::min(input.find_first_not_of(" \t", end.value()), limit.value())};
    item.segments.push_back(output_segment(evidence_, {end, next == limit ? next : outputs::word_at(input, next).end}));
    if (next == evidence_.input().span_of(evidence_.input().line_of(next)).end)
      item.segments.push_back(regex_segment("$"));
  }

  void pin_start(Item& item, Offset begin, std::size_t atom) const {
    const std::string_view input = evidence_.input().text();
    // A SAME may take in only the text that the directive before it leaves.
    const Offset limit =
        atom == 0 || !fate_.change ? base_ : in_input(fate_.change->kept[atom - 1].value_or(Span{})).begin;
    const std::string_view before = semantics::trim_right(slice(input, Span{limit, begin}));
    const Offset word =
        before.empty() ? limit : std::max(limit, outputs::word_at(input, limit + (before.size() - 1)).begin);
    item.segments.insert(item.segments.begin(), before.empty() ? regex_segment(begin == limit ? "^" : "^[[:blank:]]*")
                                                               : output_segment(evidence_, {word, begin}));
  }

  const Evidence& evidence_;
  const oracle::diff::Row& row_;
  const AlignedRow& fate_;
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

Item item_of_line(const Evidence& evidence, Line line) {
  const semantics::Options& options = evidence.pair.file().options;
  const std::string_view checks = evidence.pair.draft().saved().text();
  const std::string_view whole = evidence.input().text_of(line);
  Item item{.place = evidence.input().span_of(line)};
  const auto add = [&](std::string_view part) {
    item.segments.push_back(output_segment(evidence, evidence.input().span_of(part)));
  };
  std::string_view text = options.strict_whitespace && options.match_full_lines ? whole : semantics::trim(whole);
  if (semantics::trim(text).empty()) {
    item.segments = {
        regex_segment(!whole.empty() && semantics::contains(checks, "{{  $}}") ? "  $" : "^[[:blank:]]*$")};
    return item;
  }
  if (!options.match_full_lines) text = without_predecessors(text);
  // For x86, LLVM's script checks the comment that decodes a shuffle, in place of the operands.
  const std::size_t comment = text.find(" # ");
  if (evidence.is_from_script && comment != semantics::npos && text.substr(comment + 4).starts_with("mm") &&
      semantics::contains(text.substr(comment), " = ") && semantics::contains(checks, "{{.*#+}}")) {
    add(text.substr(0, text.find(' ') + 1));
    item.segments.push_back(regex_segment(".*#+"));
    text.remove_prefix(comment + 2);
  }
  add(text);
  return item;
}

void take_in_result(const Evidence& evidence, Item& item) {
  const Span place = item.place.value_or(Span{});
  const std::string_view line = semantics::trim_left(evidence.input().text_of(evidence.input().line_of(place.begin)));
  const Span result = evidence.input().span_of(line.substr(0, line.find(" = ")));
  std::vector<Segment>& segments = item.segments;
  if (item.kind == Kind::Label || item.kind == Kind::Same ||
      (item.source && evidence.pair.directive(*item.source).literal))
    return;
  if (place.begin >= result.end) {
    segments.insert(segments.begin(), output_segment(evidence, {result.begin, place.begin}));
  } else {
    // Only a wildcard, as in `%{{.*}} = load`, can make way.
    const auto blank = std::ranges::find(segments, " ", &Segment::text);
    const auto is_wild = [](const Segment& each) { return each.kind == Segment::Kind::Regex || each.text == "%"; };
    if (segments.end() - blank < 2 || (blank + 1)->text != "=" || !std::all_of(segments.begin(), blank, is_wild))
      return;
    segments.insert(segments.erase(segments.begin(), blank), output_segment(evidence, result));
  }
  item.is_reworded = true;
}

}  // namespace checks::accept
