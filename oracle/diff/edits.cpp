#include "oracle/diff/edits.hpp"

#include <algorithm>
#include <map>

#include "oracle/diff/forbidden.hpp"
#include "oracle/diff/old_lines.hpp"
#include "oracle/diff/similar_lines.hpp"
#include "oracle/diff/word_contrast.hpp"
#include "outputs/words.hpp"

namespace oracle::diff {
namespace {

/// New text for part of a line.
struct LinePatch {
  Span span;
  std::string text;
};

class EditWriter {
 public:
  EditWriter(Pairer& pairer, const Alignment& alignment)
      : pairer_(pairer), model_(pairer.model), input_(pairer.input), alignment_(alignment) {}

  Diff write() && {
    const std::vector<ForbiddenText> forbidden = find_forbidden(pairer_, alignment_);
    for (const AlignedRow& aligned : alignment_.rows) {
      for (const Binding& binding : aligned.inferred) inferred_.emplace(binding.definition, binding.value);
    }
    for (const Section& section : std::span{alignment_.outline.sections}.first(alignment_.sections_aligned))
      write_section(section);
    std::ranges::sort(diff_.matched);
    write_forbidden(forbidden);
    for (Edit& edit : diff_.edits) {
      const bool stays = edit.op == Edit::Op::Changed || (edit.op == Edit::Op::Forbidden && edit.text);
      if (stays) edit.text = patched(edit.line, patches_[edit.line]);
    }
    std::ranges::stable_sort(diff_.edits, {},
                             [](const Edit& edit) { return std::pair{edit.line, edit.op == Edit::Op::Missing}; });
    if (pairer_.fixed) add_old_lines(pairer_, *pairer_.fixed, alignment_, diff_);
    return std::move(diff_);
  }

 private:
  [[nodiscard]] DirectiveId directive_of(RowId row, std::size_t part = 0) const {
    return model_.steps[pairer_.rows[row].steps[part]].directive;
  }
  [[nodiscard]] Line line_of(RowId row) const { return input_.line_of(alignment_.rows[row].span().begin); }
  [[nodiscard]] std::optional<OldLine> old_line_of(RowId row) const {
    if (!pairer_.fixed || pairer_.fixed->old_line(row) > pairer_.fixed->old.last_line()) return std::nullopt;
    return OldLine{pairer_.fixed->old_line(row)};
  }

  void write_section(const Section& section) {
    if (section.moved) {
      diff_.edits.push_back({.op = Edit::Op::Moved,
                             .directives = {directive_of(section.first)},
                             .line = line_of(section.first),
                             .after = section.moved->second,
                             .before = section.moved->second + 1 < line_of(section.first)
                                           ? std::optional{section.moved->second + 1}
                                           : std::nullopt,
                             .last = section.moved->first,
                             .expected = pairer_.values.pattern_of(pairer_.rows[section.first], {}).shown()});
    }
    for (const ExtraLine& extra : extra_lines(pairer_, alignment_, section))
      diff_.edits.push_back({.op = Edit::Op::Extra,
                             .directives = {directive_of(extra.before)},
                             .line = input_.line_of(extra.line.begin)});
    const std::size_t first_edit = diff_.edits.size();
    similar_ = find_similar_lines(pairer_, alignment_, section);
    Line cursor;
    for (RowId row = section.first; row != section.end;) {
      if (!alignment_.rows[row].is_in_order()) {
        row = write_absent_rows(section, row, cursor);
        continue;
      }
      cursor = std::max(cursor, input_.line_of(alignment_.rows[row].span().end));
      diff_.matched.emplace_back(line_of(row), directive_of(row));
      if (alignment_.rows[row].change) {
        Edit edit = changed_line(row);
        edit.similar = similar_[row];
        patches_[edit.line].push_back(patch_for(row));
        diff_.edits.push_back(std::move(edit));
      }
      ++row;
    }
    const std::span<Edit> edits = std::span{diff_.edits}.subspan(first_edit);
    const bool has_label = section.has_heading && pairer_.rows[section.first].kind == Kind::Label;
    for (Edit& edit : edits) {
      const auto* holder = pairer_.functions.holding(input_.span_of(std::max(edit.line, Line{1})).begin);
      if (holder != nullptr && (!has_label || holder != section.function)) edit.other_function = holder->name;
    }
  }

  /// A captured value with its sigil, as `%4` for the `4` that `%[[X]]` stands for.
  [[nodiscard]] std::string with_sigil(std::string_view value) const {
    const std::size_t at = input_.holds(value) ? input_.span_of(value).begin.value() : 0;
    const bool has_sigil = at > 0 && outputs::is_sigil(input_.text()[at - 1]);
    return (has_sigil ? std::string{input_.text()[at - 1]} : "") + std::string{value};
  }

  /// Writes the edits for a run of rows that are missing or have moved away. Returns the row after the run.
  RowId write_absent_rows(const Section& section, RowId first, Line cursor) {
    RowId end = first;
    while (end != section.end && !alignment_.rows[end].is_in_order()) ++end;
    // They go after the last paired line. But if a NEXT follows, the last plain check and its NEXTs go right before
    // that.
    RowId last_plain = end;
    for (const RowId row : ids_between(first, end)) {
      if (!pairer_.rows[row].is_chained() && pairer_.rows[row].kind != Kind::Same) last_plain = row;
    }
    const bool leads_on = end != section.end && pairer_.rows[end].is_chained();
    const std::optional<Line> next = end != section.end ? std::optional{line_of(end)} : std::nullopt;
    for (const RowId row : ids_between(first, end)) {
      pairer_.workspace.check_clock();
      // A plain check goes right above the line that it may have become, so that the two are read together.
      if (const std::vector<Line>& similar = similar_[row]; !similar.empty() && pairer_.rows[row].kind == Kind::Plain &&
                                                            (!next || similar.front() < *next) &&
                                                            alignment_.outline.gone_function_of(row) == nullptr)
        cursor = std::max(cursor, similar.front() - 1);
      Line after = leads_on && row >= last_plain ? std::max(cursor, line_of(end) - 1) : cursor;
      if (pairer_.rows[row].kind == Kind::Dag) after = place_in_group(section, row).value_or(after);
      if (const GoneFunction* gone = alignment_.outline.gone_function_of(row); gone != nullptr && !leads_on) {
        write_gone(*gone, row, after);
      } else if (alignment_.rows[row].placement) {
        write_moved(row, after, next);
      } else {
        write_missing(row, after);
      }
    }
    return end;
  }

  /// A missing DAG goes next to the last line of its group, and before it if a NEXT or a SAME counts from that line.
  [[nodiscard]] std::optional<Line> place_in_group(const Section& section, RowId member) const {
    const solver::StageId stage = pairer_.rows[member].stage;
    RowId row = member - (pairer_.rows[member].steps.front() - model_.stages[stage].first);
    std::optional<Line> last;
    for (; row != section.end && pairer_.rows[row].stage == stage; ++row) {
      if (alignment_.rows[row].is_in_order()) last = std::max(last.value_or(Line{}), line_of(row));
    }
    const bool is_counted_from = row != section.end && model_.line_rule(pairer_.rows[row].stage);
    return last && is_counted_from ? *last - 1 : last;
  }

  [[nodiscard]] Edit changed_line(RowId row) const {
    const AlignedRow& aligned = alignment_.rows[row];
    Edit edit{.line = line_of(row), .old = old_line_of(row)};
    if (!aligned.change || !aligned.placement) return edit;
    Contrast sides = contrast(aligned.pattern, *aligned.change, slice(input_.text(), aligned.placement->range));
    for (const std::size_t part : sides.parts) edit.directives.push_back(directive_of(row, part));
    edit.expected = std::move(sides.expected);
    edit.words = std::move(sides.changes);
    edit.regex = aligned.pattern.regex();
    for (std::size_t atom = 0; atom < aligned.pattern.atoms.size(); ++atom)
      edit.lacks_variable_text |= !aligned.change->kept[atom] && !aligned.pattern.atoms[atom].is_fixed();
    const std::size_t indent =
        aligned.placement->range.begin - std::min(aligned.placement->range.begin, input_.span_of(edit.line).begin);
    for (WordChange& change : edit.words) change.actual = {change.actual.begin + indent, change.actual.end + indent};
    return edit;
  }

  LinePatch patch_for(RowId row) {
    const AlignedRow& aligned = alignment_.rows[row];
    if (!aligned.change || !aligned.placement) return {};
    const std::string_view line = slice(input_.text(), aligned.placement->range);
    std::string text = corrected_region(filled_pattern(row), *aligned.change, line);
    const auto shares_line = [&](RowId other) {
      return other < pairer_.rows.end_id() && alignment_.rows[other].placement && line_of(other) == line_of(row);
    };
    const bool is_alone = (row == RowId{} || !shares_line(row - 1)) && !shares_line(row + 1);
    const Span region = is_alone ? with_moved_words(aligned.change->region, text, line) : aligned.change->region;
    // Added words must not run into their neighbours.
    if (!aligned.pattern.atoms.empty() && !aligned.change->kept.back() && region.end.value() < line.size() &&
        outputs::is_word_byte(line[region.end.value()]))
      text += ' ';
    return {
        {aligned.placement->range.begin + region.begin.value(), aligned.placement->range.begin + region.end.value()},
        text};
  }

  /// The row's pattern with a value for every variable. Those of definitions that have none are made up.
  WordPattern filled_pattern(RowId id) {
    const Row& row = pairer_.rows[id];
    Values& values = pairer_.values;
    const WordPattern pattern = values.pattern_of(row, {}, true);
    for (const Atom& atom : pattern.atoms) {
      if (!atom.is_variable() || !atom.piece->defines) continue;
      const DefinitionId definition = definition_of(row, atom);
      if (!values.find(definition))
        values.settle(std::array{values.capture(
            definition, *atom.piece, values.keep(value_for(atom, values.name_of(definition), definition.value())))});
    }
    return values.pattern_of(row, {}, true);
  }

  [[nodiscard]] DefinitionId definition_of(const Row& row, const Atom& atom) const {
    const StepId step = row.steps[atom.part];
    return pairer_.values.definition(step, capture_index(model_.directive_of(step).pattern, *atom.piece));
  }

  void write_moved(RowId row, Line after, std::optional<Line> next) {
    const AlignedRow& aligned = alignment_.rows[row];
    Edit edit = changed_line(row);
    edit.op = Edit::Op::Moved;
    edit.after = after;
    if (next && after < edit.line && *next < edit.line) edit.before = next;
    edit.text = patched(edit.line, aligned.change ? std::vector{patch_for(row)} : std::vector<LinePatch>{});
    if (!aligned.change) {
      edit.directives = {directive_of(row)};
      edit.expected = slice(input_.text(), aligned.span());
    }
    diff_.matched.emplace_back(edit.line, directive_of(row));
    diff_.edits.push_back(std::move(edit));
  }

  void write_missing(RowId id, Line after) {
    const Row& row = pairer_.rows[id];
    Edit edit{.op = Edit::Op::Missing,
              .line = after,
              .text = filled_pattern(id).sample(),
              .expected = alignment_.rows[id].pattern.shown(),
              .similar = similar_[id],
              .old = old_line_of(id)};
    for (const StepId step : row.steps) edit.directives.push_back(model_.steps[step].directive);
    for (const Atom& atom : alignment_.rows[id].pattern.atoms) {
      if (!atom.is_variable() || !atom.piece->defines) continue;
      // A `.+` may also take several operands, which are then no value of the variable.
      if (const auto value = inferred_.find(definition_of(row, atom));
          value != inferred_.end() && !semantics::contains(value->second, " "))
        edit.replaced_by.push_back({model_.file.variables()[atom.piece->variable].name, with_sigil(value->second)});
    }
    // A SAME after a DAG group needs its text on the group's last line, which may itself be missing.
    if (row.kind == Kind::Same && !diff_.edits.empty() && diff_.edits.back().op == Edit::Op::Missing &&
        diff_.edits.back().line == after) {
      Edit& group = diff_.edits.back();
      group.text = group.text.value_or("") + " " + edit.text.value_or("");
      group.expected += " ... " + edit.expected;
      std::ranges::copy(edit.directives, std::back_inserter(group.directives));
      return;
    }
    if (row.kind == Kind::Same && after != Line{}) {
      const Offset end = input_.span_of(after).end;
      patches_[after].push_back({{end, end}, " " + edit.text.value_or("")});
      edit.op = Edit::Op::Changed;
      edit.words = {{semantics::whole(edit.expected),
                     {Offset{input_.span_of(after).size()}, Offset{input_.span_of(after).size()}}}};
    }
    // The model has no more rounds of a COUNT than the input has bytes.
    const std::vector<StepId>& rounds = model_.steps_of[edit.directives.front()];
    const std::size_t count = pairer_.directive_of(id).count;
    if (row.steps.front() == rounds.back() && count > rounds.size()) edit.copies += count - rounds.size();
    Edit* last = diff_.edits.empty() ? nullptr : &diff_.edits.back();
    if (last != nullptr && last->op == edit.op && last->directives == edit.directives && last->line == after &&
        last->text == edit.text && !edit.old) {
      last->copies += edit.copies;
    } else {
      diff_.edits.push_back(std::move(edit));
    }
  }

  /// All the rows of a function that is gone make one edit.
  void write_gone(const GoneFunction& gone, RowId row, Line after) {
    const bool goes_on = row != gone.first && !diff_.edits.empty() && diff_.edits.back().function == gone.name;
    if (row != gone.first && !goes_on) return write_missing(row, after);
    if (!goes_on) {
      diff_.edits.push_back({.op = Edit::Op::Missing,
                             .line = after,
                             .expected = alignment_.rows[row].pattern.shown(),
                             .similar = similar_[row],
                             .function = gone.name,
                             .mentions = lines_that_mention(gone.name),
                             .old = old_line_of(row)});
    }
    Edit& edit = diff_.edits.back();
    for (const StepId step : pairer_.rows[row].steps) edit.directives.push_back(model_.steps[step].directive);
    edit.text = (edit.text ? *edit.text + "\n" : "") + filled_pattern(row).sample();
  }

  [[nodiscard]] std::vector<Line> lines_that_mention(std::string_view name) const {
    constexpr std::size_t most_mentions = 4;
    const std::string_view text = input_.text();
    std::vector<Line> lines;
    for (std::size_t at = text.find(name); at != semantics::npos && lines.size() < most_mentions;
         at = text.find(name, at + 1)) {
      const Line line = input_.line_of(Offset{at});
      const bool is_whole =
          (at == 0 || !outputs::is_word_byte(text[at - 1])) && !outputs::is_inside_word(text, Offset{at + name.size()});
      if (is_whole && (lines.empty() || lines.back() != line)) lines.push_back(line);
    }
    return lines;
  }

  void write_forbidden(const std::vector<ForbiddenText>& forbidden) {
    std::map<Line, Edit> edits;
    for (const auto& [directive, span] : forbidden) {
      const Line line = std::min(input_.line_of(span.begin), input_.last_line());
      const Span whole = input_.span_of(line);
      Edit& edit = edits.try_emplace(line, Edit{.op = Edit::Op::Forbidden, .line = line}).first->second;
      const Span text{std::min(span.begin, whole.end), std::min(span.end, whole.end)};
      const Span mark{Offset{text.begin - whole.begin}, Offset{text.end - whole.begin}};
      // An implicit NOT has a copy between each two checks.
      const auto is_same = [&, &wanted = model_.file.directives[directive]](DirectiveId id) {
        return model_.file.directives[id].text.data() == wanted.text.data();
      };
      if (std::ranges::none_of(edit.directives, is_same)) edit.directives.push_back(directive);
      if (edit.words.empty() || edit.words.back().actual.end <= mark.begin) edit.words.push_back({{}, mark});
      patches_[line].push_back({text, ""});
    }
    std::erase_if(diff_.edits,
                  [&](const Edit& edit) { return edit.op == Edit::Op::Extra && edits.contains(edit.line); });
    for (auto& [line, edit] : edits) {
      // A line that meets no check where it stands can simply go.
      const auto has_moved = [at = line](const Edit& other) {
        return other.op == Edit::Op::Moved && !other.last && other.line == at;
      };
      if (std::ranges::binary_search(diff_.matched, line, {}, &std::pair<Line, DirectiveId>::first) &&
          std::ranges::none_of(diff_.edits, has_moved))
        edit.text = "";
      diff_.edits.push_back(std::move(edit));
    }
  }

  [[nodiscard]] std::string patched(Line line, std::vector<LinePatch> patches) const {
    std::ranges::stable_sort(patches, {}, &LinePatch::span);
    const Span whole = input_.span_of(line);
    std::string text;
    Offset copied = whole.begin;
    for (const LinePatch& patch : patches) {
      text.append(slice(input_.text(), Span{copied, std::clamp(patch.span.begin, copied, whole.end)}))
          .append(patch.text);
      copied = std::clamp(patch.span.end, copied, whole.end);
    }
    return text.append(slice(input_.text(), Span{copied, whole.end}));
  }

  Pairer& pairer_;
  const solver::Model& model_;
  const semantics::Source& input_;
  const Alignment& alignment_;
  std::map<DefinitionId, std::string_view> inferred_;
  SimilarLines similar_;  ///< For the section in hand.
  std::map<Line, std::vector<LinePatch>> patches_;
  Diff diff_;
};

}  // namespace

Diff edits_of(Pairer& pairer, const Alignment& alignment) { return EditWriter{pairer, alignment}.write(); }

}  // namespace oracle::diff
