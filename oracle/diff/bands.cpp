// As in patience diff, a word that only one row and one line have anchors the two to each other. A row is then tried
// only between the anchors some way above and below it. The margin lets the alignment overrule an anchor that has
// moved.
#include "oracle/diff/bands.hpp"

#include "oracle/diff/chain.hpp"

namespace oracle::diff {
namespace {

using Band = Bounds::Band;

/// In pairs of a row and a line.
constexpr std::size_t cells_without_anchors = 2'500;
constexpr std::size_t most_cells_tried = 400'000;
constexpr std::size_t large_dag_group = 48;
constexpr std::size_t anchor_margin = 10;

/// Each row with the lines that have a word which no other row or line has.
std::vector<Link> unique_words(Pairer& pairer, const Section& section, RowId first) {
  struct Occurrences {
    std::size_t rows = 0;
    std::size_t lines = 0;
    std::size_t line = 0;
  };
  // A definition such as `[[SUM:%.*]] =` counts as the word `%sum` at the start of a line.
  const auto key_of = [](const PatternWord& word) { return word.hole ? word.name : word.hash; };
  std::unordered_map<std::size_t, Occurrences> words;
  for (const RowId row : ids_between(first, section.end)) {
    for (const PatternWord& word : pairer.words_of(row).words) ++words[key_of(word)].rows;
  }
  words.erase(0);
  for (std::size_t line = 1; line < section.lines.size(); ++line) {
    const auto note = [&](std::size_t key) {
      if (const auto found = words.find(key); found != words.end())
        found->second = {found->second.rows, found->second.lines + 1, line};
    };
    const std::vector<Word>& all = pairer.words_of(section.lines[line]).words;
    for (const Word& word : all) note(word.hash);
    if (!all.empty()) note(all.front().name);
  }
  std::vector<Link> links;
  for (const RowId row : ids_between(first, section.end)) {
    for (const PatternWord& word : pairer.words_of(row).words) {
      const auto found = words.find(key_of(word));
      if (found != words.end() && found->second.rows == 1 && found->second.lines == 1)
        links.push_back({row, found->second.line});
    }
  }
  return links;
}

/// Each row with its own line, if the section has that.
std::vector<Link> own_lines(const Pairer& pairer, const Section& section, RowId first) {
  std::vector<Link> links;
  for (const RowId row : ids_between(first, section.end)) {
    const std::size_t line = own_line_index(pairer, section, row).value_or(0);
    if (line > 0) links.push_back({row, line});
  }
  return links;
}

void narrow_to_anchors(std::vector<Band>& bands, const std::vector<Link>& links, RowId first) {
  for (const std::size_t index : longest_chain(links)) {
    const std::size_t row = links[index].row - first;
    const std::size_t line = links[index].position;
    if (line < bands[row].first || line > bands[row].last) continue;
    if (row + anchor_margin < bands.size())
      bands[row + anchor_margin].first = std::max(bands[row + anchor_margin].first, line - 1);
    if (row >= anchor_margin) bands[row - anchor_margin].last = std::min(bands[row - anchor_margin].last, line);
  }
  for (std::size_t row = 1; row < bands.size(); ++row)
    bands[row].first = std::max(bands[row].first, bands[row - 1].first);
  for (std::size_t row = bands.size() - 1; row > 0; --row)
    bands[row - 1].last = std::min(bands[row - 1].last, bands[row].last);
}

/// Where rows have no anchor near them, keeps to the diagonal of their stretch. Returns false if that may lose the best
/// alignment, because the stretch has many more lines than rows, or many fewer.
bool narrow_to_diagonals(std::vector<Band>& bands) {
  const std::size_t radius = std::max<std::size_t>(32, most_cells_tried / bands.size() / 2);
  bool is_exhaustive = true;
  for (std::size_t first = 0, end = 0; first < bands.size(); first = end) {
    const Band whole = bands[first];
    while (end < bands.size() && bands[end].first == whole.first && bands[end].last == whole.last) ++end;
    const std::size_t rows = end - first;
    const std::size_t lines = whole.last - whole.first;
    if (rows <= 2 * anchor_margin || lines <= 2 * radius) continue;
    is_exhaustive = is_exhaustive && std::max(rows, lines) - std::min(rows, lines) < radius;
    for (std::size_t row = first; row < end; ++row) {
      const std::size_t middle = whole.first + ((row - first) * lines / rows);
      bands[row] = {std::max(whole.first, middle - std::min(middle, radius)),
                    std::min(whole.last, middle + radius + (lines / rows))};
    }
  }
  for (std::size_t row = 1; row < bands.size(); ++row) bands[row].last = std::max(bands[row].last, bands[row - 1].last);
  return is_exhaustive;
}

std::size_t cells_in(const std::vector<Band>& bands) {
  std::size_t cells = 0;
  for (const Band band : bands) cells += band.last - band.first + 1;
  return cells;
}

}  // namespace

Bands bands_of(Pairer& pairer, const Section& section, RowId first, const solver::Placements& placements) {
  Bands bands{std::vector<Band>(section.end - first, Band{0, section.lines.size() - 1})};
  if (cells_in(bands.each) <= cells_without_anchors) return bands;
  std::vector<Link> anchors;
  // A DAG has no place in the order. In a large group, it is tried only on the lines of its own words.
  std::map<RowId, Band> dags;
  for (const Link& link : pairer.fixed ? own_lines(pairer, section, first) : unique_words(pairer, section, first)) {
    const solver::Stage& stage = pairer.model.stages[pairer.rows[link.row].stage];
    if (pairer.rows[link.row].kind != Kind::Dag) {
      if (pairer.fixed || pairer.match(link.row, section.lines[link.position], {}, true)) anchors.push_back(link);
    } else if (stage.end - stage.first > large_dag_group) {
      Band& band = dags.try_emplace(link.row, Band{link.position - 1, link.position}).first->second;
      band = {std::min(band.first, link.position - 1), std::max(band.last, link.position)};
    }
  }
  narrow_to_anchors(bands.each, anchors, first);
  if (cells_in(bands.each) > most_cells_tried) {
    std::vector<Link> solvers;
    for (const RowId row : ids_between(first, section.end)) {
      const std::optional<Match>& match = placements[pairer.rows[row].steps.front()];
      if (match && pairer.rows[row].kind != Kind::Dag && match->span.begin > section.lines.front().end)
        solvers.push_back({row, std::max<std::size_t>(1, line_index(section, match->span.begin))});
    }
    narrow_to_anchors(bands.each, solvers, first);
  }
  const bool has_dag =
      std::ranges::any_of(section.rows(), [&](RowId row) { return pairer.rows[row].kind == Kind::Dag; });
  const auto narrow_dags = [&] {
    for (const auto& [row, band] : dags) bands.each[row - first] = band;
  };
  narrow_dags();
  if (cells_in(bands.each) > most_cells_tried * (has_dag ? 10 : 1))
    bands.is_exhaustive = narrow_to_diagonals(bands.each);
  narrow_dags();
  return bands;
}

}  // namespace oracle::diff
