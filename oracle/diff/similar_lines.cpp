#include "oracle/diff/similar_lines.hpp"

#include <algorithm>

#include "oracle/diff/bounds.hpp"

namespace oracle::diff {
namespace {

constexpr std::size_t most_lines_compared = 100'000;

/// How many atoms the line lacks, and how many separate differences it has.
std::size_t size_of(const WordAlignment& alignment) {
  return alignment.differences.size() +
         static_cast<std::size_t>(std::ranges::count_if(alignment.kept, [](const auto& kept) { return !kept; }));
}

std::set<Span> unpaired_lines(const Story& story, const Section& section) {
  std::set<Span> lines{section.lines.begin(), section.lines.end()};
  for (const RowId row : section.rows()) {
    const Fate& fate = story.fates[row];
    if (fate.placement) lines.erase(section.lines[line_index(section, fate.span().begin)]);
  }
  return lines;
}

}  // namespace

SimilarLines::SimilarLines(Pairer& pairer, const Story& story, const Section& section)
    : pairer_(pairer), story_(story), section_(section) {}

std::optional<Line> SimilarLines::take_for(RowId row) {
  const bool is_changed = story_.fates[row].placement.has_value();
  if (is_changed && (pairer_.rows[row].kind != Kind::Plain || (row == section_.first && section_.has_heading)))
    return std::nullopt;
  if (std::exchange(is_first_use_, false)) free_lines_ = unpaired_lines(story_, section_);
  const Span range = is_changed ? between_neighbours(row) : section_.lines.front().hull(section_.lines.back());
  std::optional<Span> best;
  float most = 0;
  for (auto line = free_lines_.lower_bound({range.begin, range.begin});
       line != free_lines_.end() && line->end <= range.end && ++comparisons_ <= most_lines_compared; ++line) {
    const float likeness = resemblance(pairer_.words_of(row), pairer_.words_of(*line));
    if (likeness <= most || !could_be(row, *line, likeness)) continue;
    most = likeness;
    best = *line;
  }
  if (!best) return std::nullopt;
  free_lines_.erase(*best);
  return pairer_.input.line_of(best->begin);
}

bool SimilarLines::could_be(RowId row, Span line, float likeness) {
  const outputs::FunctionExtent* holder = pairer_.functions.holding(line.begin);
  const bool is_signature = holder != nullptr && holder->signature.contains(line);
  if (const GoneFunction* gone = story_.outline.gone_function_of(row))
    return is_signature &&
           (semantics::contains(holder->name, gone->name) || shared_ends(gone->name, holder->name) >= recognisable);
  if (is_signature || (section_.function != nullptr && holder != section_.function)) return false;
  if (const Fate& fate = story_.fates[row]; fate.change) {
    const auto deadline = pairer_.workspace.settings.deadline;
    return likeness >= recognisable &&
           size_of(align_words(fate.pattern, slice(pairer_.input.text(), line), deadline)) <= size_of(*fate.change);
  }
  return (holder != nullptr || pairer_.functions.all().empty()) && shares_rare_word(row, line);
}

/// Whether the line has a symbol or a long word of the row, which hardly any other free line has.
bool SimilarLines::shares_rare_word(RowId row, Span line) {
  constexpr std::size_t long_word = 12;
  constexpr std::size_t most_holders = 2;
  if (holders_.empty()) {
    for (const Span each : free_lines_) {
      for (const Word& word : pairer_.words_of(each).words) ++holders_[word.hash];
    }
  }
  return std::ranges::any_of(pairer_.words_of(row).words, [&](const PatternWord& word) {
    return !word.hole && (word.text.starts_with('@') || word.text.size() >= long_word) &&
           holders_[word.hash] <= most_holders &&
           std::ranges::count(pairer_.words_of(line).words, word.hash, &Word::hash) > 0;
  });
}

/// The text in which a changed row could be paired without moving another row.
Span SimilarLines::between_neighbours(RowId row) const {
  Span range = section_.lines.front().hull(section_.lines.back());
  if (row != section_.first && story_.fates[row - 1].is_in_order()) range.begin = story_.fates[row - 1].span().end;
  if (row + 1 == section_.end || !story_.fates[row + 1].is_in_order()) return range;
  return {range.begin, pairer_.rows[row + 1].is_chained() ? range.begin : story_.fates[row + 1].span().begin};
}

}  // namespace oracle::diff
