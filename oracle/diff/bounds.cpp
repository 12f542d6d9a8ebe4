#include "oracle/diff/bounds.hpp"

#include <algorithm>

#include "oracle/diff/bands.hpp"

namespace oracle::diff {
namespace {

/// Whether a row that matches `line` from `column` on spells out the label of a block.
bool is_block_label(std::string_view line, std::size_t column, const PatternWords& row) {
  return column == 0 && !row.words.empty() && !row.words.front().hole &&
         semantics::consume(line, row.words.front().text) && line.starts_with(':');
}

}  // namespace

std::size_t line_index(const Section& section, Offset offset) {
  const auto next = std::ranges::upper_bound(section.lines.begin() + 1, section.lines.end(), offset, {}, &Span::begin);
  return static_cast<std::size_t>(next - section.lines.begin()) - 1;
}

std::optional<std::size_t> own_line_index(const Pairer& pairer, const Section& section, RowId row) {
  const std::optional<Line> own = pairer.own_line(row);
  if (!own) return std::nullopt;
  const std::size_t index = line_index(section, pairer.input.span_of(*own).end);
  const bool is_line = index > 0 || section.has_heading;
  return is_line && pairer.input.line_of(section.lines[index].begin) == own ? std::optional{index} : std::nullopt;
}

Bounds::Bounds(Pairer& pairer, const Outline& outline, const Section& section, const solver::Placements& placements)
    : pairer_(pairer), outline_(outline), section_(section), first_(section.first + (section.has_heading ? 1 : 0)) {
  for (const Span line : section.lines) {
    const outputs::FunctionExtent* holder = pairer.functions.holding(line.begin);
    const bool is_signature = holder != nullptr && holder->signature.contains(line);
    const bool is_other = is_signature && section.function != nullptr && holder != section.function;
    is_in_body_.push_back(holder != nullptr && !is_signature);
    signatures_.push_back((signatures_.empty() ? 0 : signatures_.back()) + (is_other ? 1 : 0));
  }
  if (first_ == section.end) return;
  const Bands bands = bands_of(pairer, section, first_, placements);
  is_exhaustive = bands.is_exhaustive;
  for (const Band band : bands.each) entries_.push_back({band, std::vector<Cell>(band.last - band.first + 1)});
  for (const RowId row : ids_between(first_, section.end)) fill_pairings(row);
  if (!pairer.fixed) weigh_matches_elsewhere();
  for (RowId row = section.end; row != first_; row = row - 1) fill_rest(row - 1);
}

void Bounds::fill_pairings(RowId row) {
  pairer_.workspace.check_clock();
  auto& [band, cells, leaving] = entries_[row - first_];
  if (pairer_.own_line(row)) leaving = cost::leaves_own_line;
  const Entry* above = row == first_ ? nullptr : &entry(row - 1);
  const bool is_gone = outline_.gone_function_of(row) != nullptr;
  const Offset band_end = std::min(section_.lines[band.last].end + 1, pairer_.workspace.input_end());
  std::optional<Offset> start = pairer_.find_start(row, {section_.lines[band.first].begin, band_end});
  for (std::size_t line = band.first; line <= band.last; ++line) {
    const Span range = section_.lines[line];
    Cell& cell = cells[line - band.first];
    cell.end_line = line;
    if (start && *start < range.begin) start = pairer_.find_start(row, {range.begin, band_end});
    // The nothing after the last LF is an empty line only to a last CHECK-EMPTY.
    if (range.begin == pairer_.workspace.input_end() && row + 1 != pairer_.rows.end_id()) continue;
    // The checks of a function that is gone may be followed by checks of attributes and metadata.
    if (is_gone && (is_in_body_[line] || !semantics::contains(slice(pairer_.input.text(), range), " = "))) continue;
    const auto match = start && *start <= range.end ? pairer_.match(row, range, {}, true) : std::nullopt;
    cell.cost = pairer_.least_cost(row, range, match.has_value());
    if (!match) continue;
    cell.end = match->span().end;
    if (!pairer_.fixed &&
        is_block_label(slice(pairer_.input.text(), range), match->span().begin - range.begin, pairer_.words_of(row)))
      leaving = cost::leaves_block_label;
    if (*cell.end > range.end) cell.end_line = line_index(section_, *cell.end);
    if (pairer_.rows[row].is_chained()) continue;
    const bool is_above = above != nullptr && line >= above->band.first && line <= above->band.last;
    const Offset from = is_above ? above->cells[line - above->band.first].end.value_or(range.begin) : range.begin;
    cell.may_share =
        from <= range.end && (from <= match->span().begin || pairer_.match(row, {from, range.end}, {}, true));
  }
}

/// Without this, a long run of similar lines could be paired off by one, at less cost than a few extra lines.
void Bounds::weigh_matches_elsewhere() {
  std::vector<std::size_t> rows_matching(section_.lines.size());
  std::vector<std::vector<std::size_t>> lines_matched;
  for (const auto& [band, cells, leaving] : entries_) {
    std::vector<std::size_t>& lines = lines_matched.emplace_back();
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (cells[at].end) ++rows_matching[lines.emplace_back(band.first + at)];
    }
  }
  const auto is_anchor = [&](const std::vector<std::size_t>& lines) {
    return lines.size() == 1 && rows_matching[lines.front()] == 1;
  };
  std::vector<Cost> line_costs;
  line_costs.reserve(rows_matching.size());
  for (const std::size_t rows : rows_matching) line_costs.push_back(rows > 0 ? cost::matched_elsewhere : 0);
  for (const auto& lines : lines_matched | std::views::filter(is_anchor))
    line_costs[lines.front()] = cost::anchored_elsewhere;
  for (std::size_t row = 0; row < entries_.size(); ++row) {
    auto& [band, cells, leaving] = entries_[row];
    const Cost row_cost = is_anchor(lines_matched[row]) ? cost::anchored_elsewhere
                          : lines_matched[row].empty()  ? 0
                                                        : cost::matched_elsewhere;
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (!cells[at].end) cells[at].surcharge = row_cost + line_costs[band.first + at] + leaving;
      cells[at].cost += cells[at].surcharge;
    }
  }
}

Cost Bounds::straying_from(std::size_t cursor) const {
  constexpr std::size_t closing_lines = 3;
  const auto rest = is_in_body_ | std::views::drop(cursor + 1) | std::views::take(closing_lines);
  const bool is_at_end = cursor > 0 && std::ranges::count(rest, true) < static_cast<std::ptrdiff_t>(closing_lines);
  return is_at_end ? cost::next_function : cost::straying;
}

Cost Bounds::rest(RowId row, std::size_t cursor, Mode mode) const {
  if (row == section_.end) return 0;
  const auto& [band, cells, leaving] = entry(row);
  const std::size_t line = std::clamp(cursor, band.first, band.last);
  const bool skips_lines = cursor < line && mode != Mode::Loose && pairer_.rows[row].is_chained();
  return cells[line - band.first].rest.at(static_cast<std::size_t>(mode)) +
         (skips_lines ? static_cast<Cost>(line - cursor) * cost::extra_line : 0);
}

Cost Bounds::gap(const Row& row, Mode mode, std::size_t cursor, std::size_t line) const {
  if (line == cursor) return 0;
  const std::size_t skipped = line - cursor - 1;
  const std::size_t signatures = signatures_[line - 1] - signatures_[cursor];
  if (row.is_chained() && mode != Mode::Loose) {
    return (skipped > 0 && mode == Mode::Paired ? cost::hunk : 0) + static_cast<Cost>(skipped * cost::extra_line) +
           static_cast<Cost>(signatures * cost::straying);
  }
  return (skipped > 0 ? cost::skip : 0) + (signatures > 0 && is_in_body_[line] ? straying_from(cursor) : 0);
}

/// The cursor moves up through the band. The running minima are over the lines that it would have to skip to.
void Bounds::fill_rest(RowId id) {
  const Row& row = pairer_.rows[id];
  auto& [band, cells, leaving] = entries_[id - first_];
  const Cost missing = missing_cost(id);
  // A DAG leaves the cursor where it is, since the rest of its group may be above it.
  const bool is_dag = row.kind == Kind::Dag;
  const auto paired = [&](std::size_t line) {
    const Cell& cell = cells[line - band.first];
    return cell.cost + (is_dag ? 0 : rest(id + 1, cell.end_line, Mode::Paired));
  };
  Cost after_extras = cost::impossible;
  Cost in_function = cost::impossible;
  Cost in_other_function = cost::impossible;
  Cost outside = cost::impossible;
  for (std::size_t cursor = band.last + 1; cursor-- > band.first;) {
    const Cost next = cursor < band.last && row.kind != Kind::Same ? paired(cursor + 1) : cost::impossible;
    const bool passes_signature = cursor < band.last && signatures_[cursor + 1] != signatures_[cursor];
    if (passes_signature) in_other_function = std::min(in_other_function, std::exchange(in_function, cost::impossible));
    after_extras += cost::extra_line + (passes_signature ? cost::straying : 0);
    Cell& cell = cells[cursor - band.first];
    for (const Mode mode : {Mode::Paired, Mode::Chained, Mode::Loose}) {
      Cost best = std::min(next, std::min({in_function, outside, in_other_function + straying_from(cursor)}) +
                                     (is_dag ? 0 : cost::skip));
      if (row.is_chained() && mode != Mode::Loose)
        best = std::min(next, after_extras + (mode == Mode::Paired ? cost::hunk : 0));
      if ((cell.may_share || row.kind == Kind::Same) && mode == Mode::Paired) best = std::min(best, paired(cursor));
      const auto [later_mode, opening] = after_missing(row, mode);
      cell.rest.at(static_cast<std::size_t>(mode)) =
          is_dag ? std::min(best, missing) + rest(id + 1, cursor, Mode::Loose)
                 : std::min(best, missing + opening + rest(id + 1, cursor, later_mode));
    }
    after_extras = std::min(after_extras, next);
    Cost& least = cursor < band.last && is_in_body_[cursor + 1] ? in_function : outside;
    least = std::min(least, next);
  }
}

}  // namespace oracle::diff
