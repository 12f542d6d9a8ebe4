#include "checks/accept/doubts.hpp"

#include <map>
#include <set>

#include "oracle/diff/similar_lines.hpp"
#include "outputs/instructions.hpp"

namespace checks::accept {
namespace {

using oracle::diff::AlignedRow;
using oracle::diff::RowId;
using oracle::diff::Section;

/// The old and the new words of each difference, without their numbers and names.
using Changes = std::set<std::pair<std::string, std::string>>;

constexpr oracle::Permille close_resemblance = 800;
/// Enough if no other line is like the check at all.
constexpr oracle::Permille fair_resemblance = 600;

Changes changes_in(const Evidence& evidence, const AlignedRow& row) {
  Changes changes;
  if (!row.change || !row.placement) return changes;
  for (const oracle::Difference& difference : row.change->differences) {
    std::string old;
    for (std::size_t atom = difference.first_atom; atom < difference.end_atom; ++atom)
      old += oracle::shown_text(row.pattern.atoms[atom]);
    const std::string_view actual = slice(slice(evidence.input().text(), row.placement->range), difference.actual);
    // A block has no `%` where it is defined.
    const bool is_label =
        actual.size() > 1 &&
        outputs::subject_of(evidence.input().text_of(evidence.input().line_of(row.span().begin))) == actual &&
        actual.front() != '%' && actual.front() != '@';
    const std::string sigil = is_label ? "%" : "";
    changes.emplace(outputs::without_numbers(sigil + std::string{semantics::trim(old)}),
                    outputs::without_numbers(sigil + std::string{semantics::trim(actual)}));
  }
  return changes;
}

/// How many of the values that the check names the line does not have.
std::size_t other_operands(const Evidence& evidence, const AlignedRow& row) {
  const std::string_view line = slice(evidence.input().text(), row.placement.value_or(oracle::diff::Placement{}).range);
  return static_cast<std::size_t>(std::ranges::count_if(row.pattern.atoms, [&](const oracle::Atom& atom) {
    return atom.is_variable() && atom.is_fixed() && !semantics::contains(line, atom.text);
  }));
}

bool resembles_closely(const Evidence& evidence, const Section& section, RowId row, const Changes& changes) {
  oracle::diff::Pairer& pairer = evidence.pairer;
  const Span line = evidence.alignment.rows[row].placement.value_or(oracle::diff::Placement{}).range;
  // The line may only repeat that of the check above.
  if (row != section.first && !changes.empty() && pairer.words_of(row - 1).weight * 2 > pairer.words_of(row).weight &&
      pairer.match(row - 1, line, {}))
    return false;
  const auto alike = [&](Span other) { return resemblance(pairer.words_of(row), pairer.words_of(other)); };
  const auto only_adds = [](const auto& change) { return !outputs::has_word_byte(change.first); };
  if (alike(line) >= close_resemblance || (!changes.empty() && std::ranges::all_of(changes, only_adds))) return true;
  return alike(line) >= fair_resemblance && std::ranges::none_of(section.lines, [&](Span other) {
           return !other.overlaps(line) && alike(other) >= oracle::likeness::recognisable;
         });
}

/// A check that seems to have moved has more likely lost its line, if all that read its capture have lost theirs.
void drop_orphans(const Evidence& evidence, Items& items) {
  std::map<DirectiveId, bool> is_read;
  for (const Item& item : items) {
    for (const solver::StepId step :
         item.source ? evidence.pairer.model.steps_of[*item.source] : std::vector<solver::StepId>{}) {
      for (const solver::Origin& origin :
           evidence.pairer.model.steps[step].uses | std::views::transform(&solver::Use::origins) | std::views::join) {
        if (origin.kind == solver::Origin::Kind::Capture)
          is_read[evidence.pairer.model.steps[origin.step].directive] |= !item.is_deleted;
      }
    }
  }
  for (Item& item : items) {
    const auto readers = item.source ? is_read.find(*item.source) : is_read.end();
    if (item.stays || readers == is_read.end() || readers->second || evidence.is_generated[item.section]) continue;
    item.drop(Concession::DeletesCheck);
    item.stays = true;
  }
}

}  // namespace

void doubt_unlike_lines(const Evidence& evidence, Items& items) {
  oracle::diff::Pairer& pairer = evidence.pairer;
  const auto& rows = evidence.alignment.rows;
  std::map<Changes::value_type, std::size_t> counts;
  for (const AlignedRow& row : rows) {
    for (const auto& change : changes_in(evidence, row)) ++counts[change];
  }
  std::set<DirectiveId> doubted;
  for (std::size_t index = 0; index < evidence.is_generated.size(); ++index) {
    const Section& section = evidence.alignment.outline.sections[index];
    std::optional<oracle::diff::SimilarLines> rivals;
    for (const RowId row : section.rows()) {
      const bool leads_on = row + 1 != section.end && pairer.rows[row + 1].is_chained() && rows[row + 1].is_in_order();
      if (evidence.is_generated[index] || !rows[row].placement || (rows[row].is_in_order() && !rows[row].change) ||
          pairer.rows[row].is_chained() || leads_on)
        continue;
      const Changes changes = changes_in(evidence, rows[row]);
      const auto is_repeated = [&](const auto& change) { return counts[change] > 1; };
      if (std::ranges::any_of(changes, is_repeated) && other_operands(evidence, rows[row]) < 2) continue;
      if (!rivals) rivals = find_similar_lines(pairer, evidence.alignment, section);
      if (!rivals->contains(row) && resembles_closely(evidence, section, row, changes)) continue;
      for (const solver::StepId step : pairer.rows[row].steps) doubted.insert(pairer.model.steps[step].directive);
    }
  }
  drop_orphans(evidence, items);
  for (Item& item : items) {
    if (item.matches_output() && (item.is_reworded || !item.stays) &&
        doubted.contains(item.source.value_or(DirectiveId{})))
      item.concession = Concession::UnlikeLine;
  }
}

}  // namespace checks::accept
