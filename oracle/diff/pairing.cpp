#include "oracle/diff/pairing.hpp"

#include <algorithm>

#include "oracle/diff/word_alignment.hpp"
#include "outputs/words.hpp"
#include "semantics/lines.hpp"

namespace oracle::diff {
namespace {

bool may_span_lines(const semantics::Pattern& pattern) {
  return std::ranges::any_of(pattern.pieces, [](const semantics::Piece& piece) {
    return piece.regex != nullptr && piece.regex->alphabet['\n'];
  });
}

bool keeps_opcode(const PatternWords& row, const LineWords& line) {
  const auto opcode = std::ranges::find(row.words, row.opcode, &Word::hash);
  return row.opcode == 0 || opcode == row.words.end() || std::ranges::any_of(line.words, [&](const Word& word) {
           return word.hash == row.opcode || (word.hash == line.opcode && are_akin(opcode->text, word.text));
         });
}

}  // namespace

Pairer::Pairer(solver::Workspace& shared, const semantics::Source& text, const semantics::Source* old_input)
    : workspace(shared),
      model(shared.model),
      input(text),
      reading(text.text()),
      rows(rows_of(model)),
      values(shared),
      row_words_(rows.size()) {
  for (const semantics::VariableId id : model.file.variables().ids())
    variable_names_.insert(name_hash(model.file.variables()[id].name));
  for (const std::string_view line : semantics::lines_of(text.text()))
    defined_names_.insert(name_hash(outputs::subject_of(line)));
  if (old_input != nullptr) fixed.emplace(workspace, rows, *old_input, DiffedOutput{input, functions});
}

bool Pairer::fill_operands(StepId step, const TentativeValues* tentative, std::deque<std::string>& texts) {
  operands_.clear();
  bool knows_all = true;
  for (const solver::Use& use : model.steps[step].uses) {
    const bool reads_capture =
        std::ranges::count(use.origins, solver::Origin::Kind::Capture, &solver::Origin::kind) > 0;
    auto text = tentative != nullptr || !reads_capture
                    ? values.text_of(use, tentative != nullptr ? *tentative : TentativeValues{})
                    : std::nullopt;
    knows_all = knows_all && text;
    if (text) {
      operands_.emplace_back(std::string_view{texts.emplace_back(std::move(*text))});
    } else {
      operands_.push_back(reads_capture || use.piece->regex != nullptr ? workspace.wildcard_of(use)
                                                                       : std::string_view{});
    }
  }
  return knows_all;
}

std::optional<RowMatch> Pairer::match(RowId id, Span range, std::span<const Binding> earlier, bool ignores_values) {
  RowMatch result;
  TentativeValues tentative{earlier, {}};
  std::deque<std::string> texts;
  for (const StepId step : rows[id].steps) {
    const semantics::Pattern& pattern = model.directive_of(step).pattern;
    if (pattern.empty_line) {
      if (!input.span_of(input.line_of(range.begin)).empty()) return std::nullopt;
      result.matches.push_back({range, {}});
      continue;
    }
    result.has_unknown_use =
        !fill_operands(step, ignores_values ? nullptr : &tentative, texts) || result.has_unknown_use;
    // A match that may span lines is looked for only nearby, or each attempt would read the rest of the input.
    constexpr std::size_t longest_match = 1U << 14U;
    const Offset limit =
        may_span_lines(pattern) ? std::min(range.end + longest_match, workspace.input_end()) : range.end;
    const Match* found = workspace.matcher.first(pattern, operands_, {range.begin, limit});
    if (found == nullptr || found->span.begin > range.end) return std::nullopt;
    result.matches.push_back(*found);
    std::size_t capture = 0;
    for (const semantics::Piece& piece : pattern.pieces) {
      if (!piece.defines || ignores_values) continue;
      const std::string_view text = slice(input.text(), found->captures[capture]);
      if (values.are_single && text.starts_with('%') && semantics::contains(text, ", ")) return std::nullopt;
      if (text.ends_with(' ') && takes_new_blank(step, piece, found->captures[capture])) return std::nullopt;
      tentative.own.push_back(values.capture(values.definition(step, capture++), piece, text));
    }
    range.begin = found->span.end;
    if (range.end < range.begin) range.end = input.span_of(input.line_of(range.begin)).end;
  }
  result.bindings = std::move(tentative.own);
  return result;
}

/// `[[X:%.*]]:` still matches `%x :`, but takes the blank in. The next use of X shows whether it used to.
bool Pairer::takes_new_blank(StepId step, const semantics::Piece& definition, Span capture) const {
  constexpr std::size_t most_steps = 200;
  constexpr std::size_t most_bytes = 1U << 16U;
  const std::string value{semantics::trim_right(slice(input.text(), capture))};
  const std::string_view below = input.text().substr(capture.end.value(), most_bytes);
  for (const StepId later : ids_between(step + 1, std::min(step + most_steps, model.steps.end_id()))) {
    const std::span<const semantics::Piece> pieces = model.directive_of(later).pattern.pieces;
    for (std::size_t at = 0; at + 1 < pieces.size(); ++at) {
      if (pieces[at].kind != semantics::Piece::Kind::StringUse || pieces[at].variable != definition.variable ||
          pieces[at + 1].kind != semantics::Piece::Kind::Literal || pieces[at + 1].text.empty())
        continue;
      const char next = pieces[at + 1].text.front();
      return !semantics::contains(below, value + ' ' + next) && semantics::contains(below, value + next);
    }
  }
  return false;
}

std::optional<Offset> Pairer::find_start(RowId id, Span range) {
  const semantics::Pattern& pattern = directive_of(id).pattern;
  if (pattern.empty_line) return range.begin;
  std::deque<std::string> texts;
  fill_operands(rows[id].steps.front(), nullptr, texts);
  const Match* found = workspace.matcher.first(pattern, operands_, range);
  return found != nullptr ? std::optional{found->span.begin} : std::nullopt;
}

Pairing Pairer::pair(RowId id, Span range, std::span<const Binding> earlier) {
  std::optional<RowMatch> found = match(id, range, earlier);
  if (found && !found->has_unknown_use) {
    return {matching_cost(id, range) + misnaming_cost(found->bindings), likeness::full, true, found->span(),
            std::move(found->bindings)};
  }

  const PatternWords& words = words_of(id);
  TentativeValues tentative{earlier, found ? std::move(found->bindings) : std::vector<Binding>{}};
  std::vector<std::optional<std::string>> known;
  for (const PatternWord& word : words.words) {
    const bool is_use = word.is_simple && word.hole->piece->is_use();
    known.push_back(
        is_use ? values.text_of(use_at(model.steps[rows[id].steps[word.hole->part]], *word.hole->piece), tentative)
               : std::nullopt);
  }
  std::vector<const Word*> partners;
  const Permille alike = resemblance(words, words_of(range), known, &partners);
  Cost price = found ? matching_cost(id, range) : changed_cost(id, range, alike);
  price += read_values(id, partners, tentative) * (found ? 1 : 2);
  price += misnaming_cost(tentative.own);
  return {price, found ? likeness::full : alike, found.has_value(), found ? found->span() : range,
          std::move(tentative.own)};
}

/// Binds the row's definitions, and the variables that it uses and that have no value, to the words that they fit.
/// Returns the cost of the latter.
Cost Pairer::read_values(RowId id, std::span<const Word* const> partners, TentativeValues& tentative) {
  Cost price = 0;
  const std::vector<PatternWord>& words = words_of(id).words;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!words[at].is_simple || partners[at] == nullptr) continue;
    const semantics::Piece& piece = *words[at].hole->piece;
    const StepId step = rows[id].steps[words[at].hole->part];
    const std::string_view text = words[at].value_in(partners[at]->text);
    if (piece.is_use()) {
      const auto binding = values.infer(use_at(model.steps[step], piece), text, tentative);
      if (!binding) continue;
      tentative.own.push_back(*binding);
      if (partners[at]->name != name_hash(piece.text)) price += cost::inferred_value;
    } else if (piece.defines && piece.expression == nullptr) {
      const DefinitionId definition = values.definition(step, capture_index(model.directive_of(step).pattern, piece));
      if (std::ranges::count(tentative.own, definition, &Binding::definition) == 0)
        tentative.own.push_back({definition, text});
    }
  }
  return price;
}

Cost Pairer::least_cost(RowId id, Span range, bool matches) {
  return matches ? matching_cost(id, range) : changed_cost(id, range, resemblance(words_of(id), words_of(range)));
}

Cost Pairer::missing_cost(RowId id) {
  return cost::missing_base + (cost::missing_word * std::min(words_of(id).weight, weight::most_missed) / weight::word);
}

Cost Pairer::changed_cost(RowId id, Span range, Permille resemblance) {
  if (own_line(id) == input.line_of(range.begin))
    return cost::changed_base + share_of(cost::changed_base, likeness::full - std::min(resemblance, likeness::full));
  if (own_line(id) || was_there(range.begin)) return cost::impossible;
  const bool is_chained = rows[id].is_chained() || rows[id].kind == Kind::Same;
  if (resemblance < (is_chained ? likeness::faintly_recognisable : likeness::recognisable)) return cost::impossible;
  const Cost unlike = share_of(missing_cost(id) + cost::hunk,
                               share_of(likeness::full - std::min(resemblance, likeness::full), cost::unlike_share));
  return cost::changed_base + unlike + (keeps_opcode(words_of(id), words_of(range)) ? 0 : cost::other_opcode) +
         (is_chained ? 0 : cost::changed_anywhere);
}

Cost Pairer::matching_cost(RowId id, Span range) {
  if (!fixed) return naming_cost(id, range);
  const Line line = input.line_of(range.begin);
  const std::optional<Line> own = own_line(id);
  if (own == line || (!own && fixed->is_new(line))) return 0;
  // If a row's line is gone, a look-alike that was there all along is only just better than none.
  if (!own) return missing_cost(id) + cost::hunk - cost::skip - 1;
  if (without_numbering(input.text_of(line)) == without_numbering(fixed->old.text_of(fixed->old_line(id))))
    return cost::twin_of_own_line;
  return fixed->is_new(line) ? cost::other_new_line : cost::other_old_line;
}

Cost Pairer::naming_cost(RowId id, Span range) {
  const std::vector<PatternWord>& words = words_of(id).words;
  if (words.empty() || !words.front().hole || words.front().name == 0) return 0;
  const std::vector<Word>& line = words_of(range).words;
  return !line.empty() && line.front().name == words.front().name ? 0 : cost::other_name;
}

/// In a file that names its variables after their values, `%exit` is unlikely to be the value of any but EXIT.
Cost Pairer::misnaming_cost(std::span<const Binding> bindings) const {
  Cost price = 0;
  for (const Binding& binding : fixed ? std::span<const Binding>{} : bindings) {
    const std::size_t name = name_hash(binding.value);
    if (name != name_hash(values.name_of(binding.definition)) && variable_names_.contains(name))
      price += cost::taken_name;
  }
  return price;
}

const PatternWords& Pairer::words_of(RowId id) {
  if (row_words_[id]) return *row_words_[id];
  WordPattern pattern;
  for (const StepId step : rows[id].steps) {
    // Values from -D are filled in. Those of captures depend on the alignment.
    solver::UseTexts texts;
    std::vector<const semantics::Regex*> wildcards(model.directive_of(step).pattern.pieces.size());
    for (const solver::Use& use : model.steps[step].uses) {
      const auto captured = std::ranges::find(use.origins, solver::Origin::Kind::Capture, &solver::Origin::kind);
      texts.push_back(captured == use.origins.end() ? values.text_of(use) : std::nullopt);
      if (captured == use.origins.end()) continue;
      const auto index = static_cast<std::size_t>(use.piece - model.directive_of(step).pattern.pieces.data());
      wildcards[index] = model.definition_of(*captured).regex;
    }
    pattern.add(model.directive_of(step), by_piece(model.directive_of(step).pattern, texts), wildcards);
  }
  const auto name_of = [&](const semantics::Piece& piece) {
    const std::string_view name = model.file.variables()[piece.variable].name;
    return defined_names_.contains(name_hash(name)) ? name : std::string_view{};
  };
  return *(row_words_[id] = std::make_shared<const PatternWords>(pattern, name_of));
}

const LineWords& Pairer::words_of(Span range) {
  return line_words_.try_emplace(range, slice(input.text(), range)).first->second;
}

}  // namespace oracle::diff
