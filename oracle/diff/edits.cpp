#include "oracle/diff/edits.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace oracle::diff {
namespace {

using semantics::Piece;
using solver::Origin;

/// New text for part of a line.
struct Splice {
  Edit::Op op;
  DirectiveId directive;
  Span span;
  std::string text;
  std::string shown;
};

class Writer {
 public:
  Writer(solver::Workspace& workspace, const semantics::Source& input, const PartialAlignment& way)
      : workspace_(workspace), model_(workspace.model), input_(input) {
    for (const Move* move = &way.last; move->before != nullptr; move = move->before) moves_.push_back(move);
    std::ranges::reverse(moves_);
    for (const Lines* lines = way.overruled; lines != nullptr; lines = lines->rest) overruled_.insert(lines->line);
    for (const Move* move : moves_) {
      for (const Setting& setting : move->settings) {
        if (setting.value) values_[setting.key] = *setting.value;
      }
    }
  }

  Diff write() && {
    for (std::size_t at = 0; at < moves_.size(); ++at) write_move(at);
    std::ranges::sort(diff_.matched);
    for (Edit& edit : diff_.edits) look_elsewhere(edit);
    for (const auto& [line, splices] : splices_) write_line(line, splices);
    std::ranges::stable_sort(diff_.edits, {},
                             [](const Edit& edit) { return std::pair{edit.line, edit.op == Edit::Op::Missing}; });
    return std::move(diff_);
  }

 private:
  void write_move(std::size_t at) {
    const Move& move = *moves_[at];
    const DirectiveId directive = model_.steps[move.step].directive;
    for (const Line line : ids_between(move.line - move.lines_skipped, move.line)) {
      diff_.edits.push_back({.op = Edit::Op::Extra, .directives = {directive}, .line = line});
    }
    for (const NotMatch& not_match : move.forbidden) {
      splices_[input_.line_of(not_match.span.begin)].push_back(
          {Edit::Op::Forbidden, not_match.directive, not_match.span, {}, {}});
    }
    if (move.kind == Move::Kind::Missing) {
      write_missing(move, place_of_missing(at));
    } else if (move.kind == Move::Kind::Changed ||
               (move.kind == Move::Kind::Matched && overruled_.contains(move.line))) {
      write_change(move);
    }
    if (move.kind == Move::Kind::Matched || move.kind == Move::Kind::Changed)
      diff_.matched.emplace_back(move.line, directive);
  }

  void look_elsewhere(Edit& edit) const {
    constexpr std::size_t reach = 20;
    if (edit.op != Edit::Op::Missing || semantics::trim_left(edit.expected).empty()) return;
    const Line first = std::max(edit.line, Line{reach + 1}) - reach;
    for (const Line line : ids_between(first, std::min(edit.line + reach, input_.last_line()) + 1)) {
      if (semantics::trim(input_.text_of(line)) != edit.expected || is_matched(line)) continue;
      if (!edit.elsewhere || line <= edit.line) edit.elsewhere = line;
    }
  }

  [[nodiscard]] bool is_matched(Line line) const {
    return std::ranges::binary_search(diff_.matched, line, {}, &std::pair<Line, DirectiveId>::first);
  }

  /// A DAG's line goes after the last line of its group.
  [[nodiscard]] Line place_of_missing(std::size_t at) const {
    const solver::StageId stage = model_.steps[moves_[at]->step].stage;
    Line line = moves_[at]->line;
    for (; at < moves_.size() && model_.steps[moves_[at]->step].stage == stage; ++at)
      line = std::max(line, moves_[at]->line);
    return line;
  }

  void write_missing(const Move& move, Line line) {
    const DirectiveId directive = model_.steps[move.step].directive;
    const Sample sample = make(move, {}, false);
    Edit* last = last_missing_ ? &diff_.edits[*last_missing_] : nullptr;
    if (move.joins && last != nullptr) {
      if (last->copies > 1) {
        --last->copies;
        last = &diff_.edits.emplace_back(*last);
        last->copies = 1;
        last_missing_ = diff_.edits.size() - 1;
      }
      last->directives.push_back(directive);
      last->text = last->text.value_or("") + " " + sample.text;
      last->expected += " " + sample.shown;
    } else if (last != nullptr && last->directives.front() == directive && last->line == line &&
               last->text == sample.text) {
      ++last->copies;
    } else {
      last_missing_ = diff_.edits.size();
      diff_.edits.push_back({Edit::Op::Missing, {directive}, line, 1, sample.text, sample.shown, {}, {}});
    }
    // The model has no more rounds than the input has bytes.
    const std::vector<StepId>& rounds = model_.steps_of[directive];
    const std::size_t count = model_.file.directives[directive].count;
    if (move.step == rounds.back() && count > rounds.size())
      diff_.edits[*last_missing_].copies += count - rounds.size();
  }

  void write_change(const Move& move) {
    const Span line = input_.span_of(move.line);
    const Span span{move.span.begin, std::min(move.span.end, line.end)};
    const std::string_view old_text = slice(input_.text(), span);
    Sample sample = make(move, old_text, true);
    if (move.kind == Move::Kind::Matched && sample.text == old_text) return;
    // Indentation stays, and added words do not run into their neighbours.
    const auto is_text = [&](Offset at) {
      return at >= line.begin && at < line.end && input_.text()[at.value()] != ' ';
    };
    const bool is_free = !model_.directive_of(move.step).pattern.has_anchor();
    const bool pads_front =
        is_free && !sample.text.starts_with(' ') &&
        (span.empty() ? span.begin != line.begin && is_text(span.begin - 1) : old_text.starts_with(' '));
    const bool pads_back = is_free && span.empty() && is_text(span.end) && !sample.text.ends_with(' ');
    for (std::string* text : {&sample.text, &sample.shown})
      *text = (pads_front ? " " : "") + *text + (pads_back ? " " : "");
    splices_[move.line].push_back(
        {Edit::Op::Changed, model_.steps[move.step].directive, span, sample.text, sample.shown});
  }

  /// Text that the step matches. It settles the values of those of its definitions that have none yet.
  Sample make(const Move& move, std::string_view old_text, bool keeps_what_fits) {
    const semantics::Pattern& pattern = model_.directive_of(move.step).pattern;
    PieceTexts texts(pattern.pieces.size());
    PieceTexts real_texts(pattern.pieces.size());
    auto use = model_.steps[move.step].uses.begin();
    for (std::size_t at = 0, capture = 0; at < texts.size(); ++at) {
      const Piece& piece = pattern.pieces[at];
      const auto value = piece.defines ? values_.find({move.step, capture++}) : values_.end();
      if (piece.is_use()) {
        const auto is_made_up = [&](const Origin& origin) { return made_up_.contains(key_of(origin)); };
        real_texts[at] = text_of(*use);
        if (std::ranges::none_of(use->origins, is_made_up)) texts[at] = real_texts[at];
        ++use;
      } else if (value != values_.end()) {
        real_texts[at] = texts[at] =
            piece.expression != nullptr ? piece.expression->format.write(value->second) : value->second;
      }
    }

    const FuzzyPattern for_people{pattern, texts};
    const bool aligned = keeps_what_fits && for_people.unlikeness(old_text) <= 1;
    const Alignment alignment = aligned ? for_people.align(old_text) : Alignment{};
    Sample sample = FuzzyPattern{pattern, real_texts}.sample(old_text, alignment);
    sample.shown = texts == real_texts ? sample.shown : for_people.sample(old_text, {}).shown;
    for (std::size_t at = 0, capture = 0; at < texts.size(); ++at) {
      if (!pattern.pieces[at].defines) continue;
      const Key key{move.step, capture++};
      const bool is_new = values_.try_emplace(key, pattern.pieces[at].value_of(sample.pieces[at])).second;
      if (is_new && sample.made_up[at]) made_up_.insert(key);
    }
    return sample;
  }

  std::optional<std::string> text_of(const solver::Use& use) {
    std::vector<std::string> values;
    for (const Origin& origin : use.origins) {
      const auto value = values_.find(key_of(origin));
      if (origin.kind == Origin::Kind::Capture && value == values_.end()) return std::nullopt;
      values.push_back(origin.kind == Origin::Kind::Capture ? value->second : origin.constant);
    }
    std::vector<semantics::Fault> faults;
    return workspace_.text_of(use, values, faults);
  }

  /// A line is one edit, however many directives need it changed.
  void write_line(Line line, std::vector<Splice> splices) {
    std::ranges::stable_sort(splices, {}, &Splice::span);
    const Span whole = input_.span_of(line);
    Edit edit{.op = Edit::Op::Forbidden, .line = line, .text = ""};
    Offset copied = whole.begin;
    for (const Splice& splice : splices) {
      const Offset begin = std::max(copied, splice.span.begin);
      const std::string_view kept = slice(input_.text(), Span{copied, begin});
      edit.text->append(kept).append(splice.text);
      edit.expected.append(kept).append(splice.shown);
      copied = std::clamp(splice.span.end, copied, whole.end);
      if (splice.op == Edit::Op::Changed && std::exchange(edit.op, splice.op) != splice.op) edit.directives.clear();
      if (splice.op == edit.op && std::ranges::count(edit.directives, splice.directive) == 0)
        edit.directives.push_back(splice.directive);
      edit.words.in_actual.push_back({Offset{begin - whole.begin}, Offset{copied - whole.begin}});
    }
    edit.text->append(slice(input_.text(), Span{copied, whole.end}));
    edit.expected.append(slice(input_.text(), Span{copied, whole.end}));
    if (edit.op == Edit::Op::Changed) edit.words = diff_words(edit.expected, input_.text_of(line));
    // A forbidden line that meets no check can simply go.
    if (!is_matched(line)) edit.text.reset();
    diff_.edits.push_back(std::move(edit));
  }

  solver::Workspace& workspace_;
  const solver::Model& model_;
  const semantics::Source& input_;
  std::vector<const Move*> moves_;
  std::set<Line> overruled_;
  std::map<Key, std::string> values_;
  std::set<Key> made_up_;
  std::map<Line, std::vector<Splice>> splices_;
  std::optional<std::size_t> last_missing_;
  Diff diff_;
};

}  // namespace

Diff edits_of(solver::Workspace& workspace, const semantics::Source& input, const PartialAlignment& way) {
  return Writer{workspace, input, way}.write();
}

}  // namespace oracle::diff
