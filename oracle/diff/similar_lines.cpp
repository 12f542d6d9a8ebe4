#include "oracle/diff/similar_lines.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "oracle/diff/bounds.hpp"
#include "oracle/diff/support.hpp"

namespace oracle::diff {
namespace {

constexpr std::size_t most_lines_compared = 100'000;

/// How many atoms the line lacks, and how many separate differences it has.
std::size_t size_of(const WordAlignment& alignment) {
  return alignment.differences.size() +
         static_cast<std::size_t>(std::ranges::count_if(alignment.kept, [](const auto& kept) { return !kept; }));
}

/// Why a free line may be what a missing row's line has become, from the weakest reason to the strongest.
enum class Clue : std::uint8_t {
  Elsewhere,  ///< It shares a rare word with the row, but is out of order.
  Opcode,     ///< It is in order, and has the row's opcode.
  RareWord,   ///< It is in order, and shares a rare word with the row.
  Value,      ///< It is in order, and defines the value that the uses of the row's variable have.
};

struct Successor {
  Clue clue = Clue::Elsewhere;
  Permille alike = 0;
  RowId row;
  Span line;
};

class SimilarLineFinder {
 public:
  SimilarLineFinder(Pairer& pairer, const Alignment& alignment, const Section& section)
      : pairer_(pairer),
        alignment_(alignment),
        section_(section),
        whole_(section.lines.front().hull(section.lines.back())),
        free_lines_(section.lines.begin(), section.lines.end()) {
    std::erase_if(free_lines_, [&](Span line) { return pairer.was_there(line.begin); });
    for (const RowId row : section.rows()) {
      const AlignedRow& aligned = alignment.rows[row];
      if (aligned.placement) free_lines_.erase(section.lines[line_index(section, aligned.span().begin)]);
      for (const Binding& binding : aligned.inferred) inferred_.emplace(binding.definition, binding.value);
    }
  }

  SimilarLines take_successors() {
    SimilarLines found;
    std::vector<Successor> successors;
    for (const RowId row : section_.rows()) {
      if (comparisons_ > most_lines_compared) break;
      if (const auto successor = alignment_.rows[row].placement ? std::nullopt : successor_of(row))
        successors.push_back(*successor);
    }
    std::ranges::stable_sort(successors, std::greater{}, &Successor::alike);
    for (const Successor& each : successors) {
      if (free_lines_.erase(each.line) > 0) found[each.row] = {pairer_.input.line_of(each.line.begin)};
    }
    return found;
  }

  void add_rivals(SimilarLines& found) {
    const std::map<DefinitionId, Support> support = support_in(pairer_, alignment_, section_);
    for (const RowId row : section_.rows()) {
      // A use that matches has settled which line the definition is on.
      if (!alignment_.rows[row].change || support_for(pairer_, support, row).contains(Support::Match)) continue;
      if (std::vector<Line> lines = rivals_of(row); !lines.empty()) found[row] = std::move(lines);
    }
  }

 private:
  std::optional<Successor> successor_of(RowId row) {
    const GoneFunction* gone = alignment_.outline.gone_function_of(row);
    if (gone != nullptr && gone->first != row) return std::nullopt;
    const Span place = place_of(row);
    std::vector<Successor> all;
    for (const Span line : free_lines_) {
      if (++comparisons_ > most_lines_compared) return std::nullopt;
      if (gone != nullptr ? !is_renamed(*gone, line) : !is_in_function(line)) continue;
      const Permille alike = resemblance(pairer_.words_of(row), pairer_.words_of(line));
      if (const auto clue = gone != nullptr ? Clue::Elsewhere : clue_for(row, line, place.contains(line)))
        all.push_back({*clue, alike, row, line});
    }
    std::ranges::stable_sort(all, std::greater{},
                             [](const Successor& each) { return std::pair{each.clue, each.alike}; });
    // An opcode is no clue where many lines have it, and none of them stands out.
    const bool is_tie = all.size() > 1 && all[0].clue == Clue::Opcode && all[1].clue == Clue::Opcode &&
                        all[0].alike < all[1].alike + likeness::clearly_more;
    return all.empty() || is_tie ? std::nullopt : std::optional{all.front()};
  }

  std::optional<Clue> clue_for(RowId row, Span line, bool is_in_order) {
    if (is_in_order && defines_its_value(row, line)) return Clue::Value;
    if (shares_rare_word(row, line)) return is_in_order ? Clue::RareWord : Clue::Elsewhere;
    return is_in_order && has_opcode(pairer_.words_of(row), pairer_.words_of(line)) ? std::optional{Clue::Opcode}
                                                                                    : std::nullopt;
  }

  /// The other lines that a changed row could as well be paired with.
  std::vector<Line> rivals_of(RowId row) {
    constexpr std::size_t most_rivals = 3;
    const AlignedRow& aligned = alignment_.rows[row];
    if (!aligned.change || !aligned.is_in_order() || pairer_.rows[row].kind != Kind::Plain ||
        (row == section_.first && section_.has_heading))
      return {};
    const bool has_next = row + 1 != section_.end && pairer_.rows[row + 1].is_chained();
    if (has_next && alignment_.rows[row + 1].is_in_order()) return {};
    const Span place = place_of(row);
    const auto deadline = pairer_.workspace.settings.deadline;
    std::vector<Line> rivals;
    for (auto line = free_lines_.lower_bound({place.begin, place.begin});
         line != free_lines_.end() && line->end <= place.end && rivals.size() < most_rivals &&
         ++comparisons_ <= most_lines_compared;
         ++line) {
      if (is_in_function(*line) &&
          resemblance(pairer_.words_of(row), pairer_.words_of(*line)) >= likeness::recognisable &&
          size_of(align_words(aligned.pattern, slice(pairer_.input.text(), *line), deadline)) <=
              size_of(*aligned.change))
        rivals.push_back(pairer_.input.line_of(line->begin));
    }
    return rivals;
  }

  /// The text in which the row could be paired without moving another. The rest of its DAG group does not bound it.
  Span place_of(RowId row) {
    const auto bounds_it = [&](RowId other) {
      ++comparisons_;
      return alignment_.rows[other].is_in_order() && pairer_.rows[other].stage != pairer_.rows[row].stage;
    };
    RowId above = row;
    while (above != section_.first && !bounds_it(above - 1)) above = above - 1;
    RowId below = row + 1;
    while (below != section_.end && !bounds_it(below)) ++below;
    return {above == section_.first ? whole_.begin : alignment_.rows[above - 1].span().end,
            below == section_.end ? whole_.end : alignment_.rows[below].span().begin};
  }

  [[nodiscard]] bool is_renamed(const GoneFunction& gone, Span line) const {
    const outputs::FunctionExtent* holder = pairer_.functions.holding(line.begin);
    return holder != nullptr && holder->signature.contains(line) &&
           (semantics::contains(holder->name, gone.name) ||
            shared_ends(gone.name, holder->name) >= likeness::recognisable);
  }

  /// Whether the line is in the body of the section's function, or of any function if the section names none.
  [[nodiscard]] bool is_in_function(Span line) const {
    const outputs::FunctionExtent* holder = pairer_.functions.holding(line.begin);
    if (holder == nullptr) return section_.function == nullptr;
    return !holder->signature.contains(line) && (section_.function == nullptr || holder == section_.function);
  }

  /// Whether the row starts with a definition, as `[[X:%.*]] = ` does, and the line with the value that X's uses have.
  bool defines_its_value(RowId row, Span line) {
    const std::vector<PatternWord>& words = pairer_.words_of(row).words;
    const std::vector<Word>& others = pairer_.words_of(line).words;
    if (words.empty() || others.empty() || !words.front().is_simple || !words.front().hole->piece->defines)
      return false;
    const auto value = inferred_.find(pairer_.values.definition(pairer_.rows[row].steps.front(), 0));
    return value != inferred_.end() && fits(words.front(), others.front()) &&
           words.front().value_in(others.front().text) == value->second;
  }

  /// Whether the line has a symbol or a long word of the row, which hardly any other free line has.
  bool shares_rare_word(RowId row, Span line) {
    constexpr std::size_t long_word = 12;
    constexpr std::size_t most_holders = 2;
    // A call does not become its callee's declaration.
    if (!pairer_.functions.all().empty() && pairer_.functions.holding(line.begin) == nullptr) return false;
    if (holders_.empty()) {
      for (const Span each : free_lines_) {
        for (const Word& word : pairer_.words_of(each).words) ++holders_[word.hash];
      }
    }
    return std::ranges::any_of(pairer_.words_of(row).words, [&](const PatternWord& word) {
      return !word.hole && (word.text.starts_with('@') || word.text.size() >= long_word) &&
             holders_[word.hash] <= most_holders && pairer_.words_of(line).has(word.hash);
    });
  }

  Pairer& pairer_;
  const Alignment& alignment_;
  const Section& section_;
  Span whole_;
  std::set<Span> free_lines_;
  std::map<DefinitionId, std::string_view> inferred_;
  std::map<std::size_t, std::size_t> holders_;  ///< How often the free lines have each word, by its hash.
  std::size_t comparisons_ = 0;
};

}  // namespace

SimilarLines find_successors(Pairer& pairer, const Alignment& alignment, const Section& section) {
  if (std::ranges::all_of(section.rows(), [&](RowId row) { return alignment.rows[row].placement.has_value(); }))
    return {};
  return SimilarLineFinder{pairer, alignment, section}.take_successors();
}

SimilarLines find_similar_lines(Pairer& pairer, const Alignment& alignment, const Section& section) {
  const auto is_met = [&](RowId row) { return alignment.rows[row].placement && !alignment.rows[row].change; };
  if (std::ranges::all_of(section.rows(), is_met)) return {};
  SimilarLineFinder finder{pairer, alignment, section};
  SimilarLines found = finder.take_successors();
  if (!pairer.fixed) finder.add_rivals(found);
  return found;
}

}  // namespace oracle::diff
