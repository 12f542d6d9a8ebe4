#include "oracle/diff/support.hpp"

#include <algorithm>

#include "outputs/words.hpp"

namespace oracle::diff {
namespace {

Support support_from(const AlignedRow& aligned, const solver::Use& use) {
  if (!aligned.placement) return Support::None;
  if (!aligned.change) return Support::Match;
  const std::vector<Atom>& atoms = aligned.pattern.atoms;
  const auto atom = std::ranges::find(atoms, use.piece, &Atom::piece);
  const bool is_kept = atom != atoms.end() && aligned.change->kept[static_cast<std::size_t>(atom - atoms.begin())];
  return is_kept ? Support::Word : Support::None;
}

/// A new line, such as a cast, may stand between a definition and all of its uses.
bool is_read_on_next_line(const Pairer& pairer, std::string_view value) {
  if (value.empty() || !pairer.input.holds(value)) return false;
  const Offset begin = pairer.input.span_of(value).begin;
  const Line next = pairer.input.line_of(begin) + 1;
  if (next > pairer.input.last_line()) return false;
  const LineWords line{pairer.input.text_of(next)};
  return std::ranges::count(line.words, slice(pairer.input.text(), outputs::word_at(pairer.input.text(), begin)),
                            &Word::text) > 0;
}

}  // namespace

std::map<DefinitionId, Support> support_in(const Pairer& pairer, const Alignment& alignment, const Section& section) {
  std::map<DefinitionId, Support> support;
  for (const RowId row : section.rows()) {
    for (const StepId step : pairer.rows[row].steps) {
      for (const solver::Use& use : pairer.model.steps[step].uses) {
        for (const solver::Origin& origin : use.origins) {
          if (origin.kind != solver::Origin::Kind::Capture || origin.step == step) continue;
          Support& best = support[pairer.values.definition(origin)];
          best = std::max(best, support_from(alignment.rows[row], use));
        }
      }
    }
  }
  for (auto& [definition, best] : support) {
    // If the definition's regex no longer fits its line, there is no value for the uses to contradict.
    const std::optional<std::string_view> value = pairer.values.find(definition);
    if (best == Support::None && (!value || is_read_on_next_line(pairer, *value))) best = Support::Word;
  }
  return support;
}

std::set<Support> support_for(const Pairer& pairer, const std::map<DefinitionId, Support>& support, RowId row) {
  std::set<Support> levels;
  const StepId step = pairer.rows[row].steps.front();
  std::size_t capture = 0;
  for (const semantics::Piece& piece : pairer.model.directive_of(step).pattern.pieces) {
    const auto found = piece.defines ? support.find(pairer.values.definition(step, capture++)) : support.end();
    if (found != support.end()) levels.insert(found->second);
  }
  return levels;
}

}  // namespace oracle::diff
