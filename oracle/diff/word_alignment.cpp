// An edit distance by dynamic programming, over the atoms of the pattern and the offsets of the line. An atom is kept
// where it matches. Edits remove whole words of the pattern and add whole tokens of the line, so no word is cut in two.
#include "oracle/diff/word_alignment.hpp"

#include <algorithm>

#include "semantics/find.hpp"

namespace oracle {
namespace {

using semantics::Offset;
using semantics::RegexNode;
using semantics::Span;

constexpr std::uint32_t unreachable = 1U << 30U;
constexpr std::size_t most_table_cells = 2'000'000;

using outputs::has_word_byte;

Cost addition_cost(std::string_view token) {
  if (has_word_byte(token)) return word_cost::new_word;
  return token == " " ? word_cost::blank : word_cost::new_punctuation;
}

Cost separator_cost(char c) {
  if (c == ',' || c == '=') return word_cost::separator_in_variable;
  return c == ' ' || c == '(' || c == ')' ? word_cost::blank_in_variable : 0;
}

/// The cheapest way found to reach an offset of the line, and the offset at which its last move started.
struct Path {
  std::uint32_t cost = unreachable;
  std::uint32_t from = 0;

  bool improve(Path other) {
    if (other.cost >= cost) return false;
    *this = other;
    return true;
  }
};
using Paths = std::vector<Path>;

/// Runs a regex from every offset of a line at once.
struct RegexSweep {
  std::string_view line;
  Cost separator_factor;  ///< 0 unless the regex is that of a variable.
  semantics::Deadline deadline;

  [[nodiscard]] Paths after(const RegexNode& node, Paths before) const {
    Paths ends(before.size());
    switch (node.kind) {
      case RegexNode::Kind::Byte:
        for (std::size_t at = 0; at < line.size(); ++at) take_byte(node.bytes, at, before, ends);
        return ends;
      case RegexNode::Kind::Alternatives:
        for (const RegexNode& child : node.children) merge(ends, after(child, before));
        return ends;
      case RegexNode::Kind::Repeat: return after_repeat(node, std::move(before));
      case RegexNode::Kind::Anchor:
        if (node.anchor == semantics::Anchor::LineStart) ends.front() = before.front();
        if (node.anchor == semantics::Anchor::LineEnd) ends.back() = before.back();
        return node.anchor <= semantics::Anchor::LineEnd ? ends : before;
      default:
        for (const RegexNode& child : node.children) before = after(child, std::move(before));
        return before;
    }
  }

  [[nodiscard]] Paths after_run(const semantics::ByteSet& bytes, Paths ends) const {
    for (std::size_t at = 0; at < line.size(); ++at) take_byte(bytes, at, ends, ends);
    return ends;
  }

 private:
  [[nodiscard]] Paths after_repeat(const RegexNode& node, Paths ends) const {
    const RegexNode& child = node.children.front();
    semantics::check_clock(deadline);
    for (std::size_t round = 0; round < node.min; ++round) ends = after(child, std::move(ends));
    if (child.kind == RegexNode::Kind::Byte && node.max == RegexNode::unbounded)
      return after_run(child.bytes, std::move(ends));
    for (std::size_t round = node.min; round < node.max && merge(ends, after(child, ends)); ++round)
      semantics::check_clock(deadline);
    return ends;
  }

  void take_byte(const semantics::ByteSet& bytes, std::size_t at, const Paths& before, Paths& ends) const {
    if (before[at].cost == unreachable || !bytes[semantics::byte_of(line[at])]) return;
    ends[at + 1].improve({before[at].cost + (separator_factor * separator_cost(line[at])), before[at].from});
  }

  static bool merge(Paths& ends, const Paths& more) {
    bool improved = false;
    for (std::size_t at = 0; at < ends.size(); ++at) improved = ends[at].improve(more[at]) || improved;
    return improved;
  }
};

class WordAligner {
 public:
  /// `reluctance` multiplies the cost of removing a word.
  WordAligner(const WordPattern& pattern, std::string_view line, semantics::Deadline deadline,
              std::uint32_t reluctance = 1)
      : pattern_(pattern),
        reluctance_(reluctance),
        atoms_(pattern.atoms),
        line_(line.substr(0, most_table_cells / (atoms_.size() + 1))),
        deadline_(deadline),
        tokens_(tokens_of(line_)),
        is_edge_(line_.size() + 1),
        rest_costs_(tokens_.size() + 1),
        kept_(atoms_.size() + 1),
        edited_(atoms_.size() + 1) {
    is_edge_.front() = true;
    for (const Span token : tokens_) is_edge_[token.end.value()] = true;
    for (std::size_t token = tokens_.size(); token-- > 0;)
      rest_costs_[token] = rest_costs_[token + 1] + addition_cost(text_of(token));
  }

  WordAlignment align() && {
    kept_.front().assign(line_.size() + 1, {0, 0});
    for (std::size_t atom = 0; atom <= atoms_.size(); ++atom) {
      if (is_word_edge(atom)) edit_at(atom);
      if (atom < atoms_.size()) keep(atom);
    }
    return trace_back();
  }

 private:
  /// A cell of the table in which the last move was an edit. `token` counts the tokens of the line that lie behind it.
  struct EditedCell {
    /// Swap is Replace by a word of the same sort.
    enum class Move : std::uint8_t { Open, Add, Remove, Replace, Swap };
    std::uint32_t cost = unreachable;
    Move move = Move::Open;

    void improve(std::uint32_t other, Move by) {
      if (other < cost) *this = {other, by};
    }
  };
  using Move = EditedCell::Move;

  [[nodiscard]] bool is_word_edge(std::size_t atom) const { return atom == atoms_.size() || atoms_[atom].starts_word; }
  [[nodiscard]] std::size_t offset_of(std::size_t token) const {
    return token == 0 ? 0 : tokens_[token - 1].end.value();
  }

  /// Fills in the edited cells before `atom`, and from them those that remove or replace the word that it starts.
  void edit_at(std::size_t atom) {
    std::vector<EditedCell>& cells = edited_[atom];
    cells.resize(tokens_.size() + 1);
    for (std::size_t token = 0; token < cells.size(); ++token) {
      cells[token].improve(kept_[atom][offset_of(token)].cost + word_cost::opening, Move::Open);
      if (token > 0) cells[token].improve(cells[token - 1].cost + addition_cost(text_of(token - 1)), Move::Add);
    }
    if (atom == atoms_.size() || atoms_[atom].kind == Atom::Kind::Gap) return;
    const std::size_t end = pattern_.word_end(atom);
    std::string word;
    for (std::size_t each = atom; each < end; ++each) word += sample_of(atoms_[each], word);
    const bool is_wordy = atoms_[atom].kind == Atom::Kind::Hole || end > atom + 1 || has_word_byte(word);
    const std::uint32_t removal = reluctance_ * removal_cost(atoms_[atom], word, is_wordy);
    std::vector<EditedCell>& next = edited_[end];
    next.resize(cells.size());
    for (std::size_t token = 0; token < cells.size(); ++token) {
      if (token > 0 && is_wordy && has_word_byte(text_of(token - 1)) && word != text_of(token - 1)) {
        const bool is_akin = are_akin(word, text_of(token - 1));
        const Cost replacement = removal - (is_akin ? word_cost::akin_rebate : 0);
        next[token].improve(cells[token - 1].cost + replacement, is_akin ? Move::Swap : Move::Replace);
      }
      next[token].improve(cells[token].cost + removal, Move::Remove);
    }
  }

  static std::uint32_t removal_cost(const Atom& first, std::string_view word, bool is_wordy) {
    if (first.kind == Atom::Kind::Wild)
      return first.regex->has_anchor ? word_cost::lost_anchor : word_cost::lost_wildcard;
    if (is_wordy) return word_cost::lost_word + static_cast<std::uint32_t>(std::min<std::size_t>(word.size(), 12) / 2);
    return word == " " ? word_cost::blank : word_cost::lost_punctuation;
  }

  /// The least cost of each offset before `atom`, whether an edit or a kept atom leads there.
  [[nodiscard]] Paths paths_before(std::size_t atom) const {
    Paths paths = kept_[atom];
    for (std::size_t at = 0; at < paths.size(); ++at) {
      paths[at].from = static_cast<std::uint32_t>(at);
      if (!is_edge_[at] && is_word_edge(atom) && paths[at].cost != unreachable) paths[at].cost += word_cost::split_word;
    }
    for (std::size_t token = 0; token < edited_[atom].size(); ++token) {
      Path& path = paths[offset_of(token)];
      path.cost = std::min(path.cost, edited_[atom][token].cost);
    }
    return paths;
  }

  void keep(std::size_t index) {
    const Atom& atom = atoms_[index];
    Paths before = paths_before(index);
    Paths& ends = kept_[index + 1];
    const Cost factor = pattern_.has_single_values ? word_cost::single_value_factor : 1;
    const RegexSweep sweep{
        line_, atom.is_variable() || (atom.kind == Atom::Kind::Gap && pattern_.has_single_values) ? factor : 0,
        deadline_};
    if (atom.kind == Atom::Kind::Hole && atom.is_variable() && atom.piece->defines) charge_for_known_values(before);
    if (atom.is_fixed()) {
      ends.resize(before.size());
      for (std::size_t at = 0; at + atom.text.size() <= line_.size(); ++at) {
        if (before[at].cost != unreachable && has_text_at(atom.text, at)) ends[at + atom.text.size()] = before[at];
      }
    } else if (atom.regex != nullptr) {
      ends = sweep.after(atom.regex->tree, std::move(before));
    } else {
      ends = sweep.after_run(semantics::ByteSet{}.set().set(' ', atom.kind == Atom::Kind::Gap), std::move(before));
    }
    for (std::size_t at = 0; pattern_.has_trimmed_values && atom.is_variable() && at < line_.size(); ++at) {
      if (line_[at] == ' ') ends[at + 1] = {};
    }
  }

  /// If a new capture takes the value of a variable that the pattern reads, the operands have more likely changed
  /// places.
  void charge_for_known_values(Paths& starts) const {
    for (const Atom& other : atoms_) {
      if (other.kind != Atom::Kind::Known || !other.is_variable() || other.text.empty()) continue;
      for (std::size_t at = line_.find(other.text); at != semantics::npos; at = line_.find(other.text, at + 1)) {
        if (starts[at].cost != unreachable && is_edge_[at + other.text.size()])
          starts[at].cost += word_cost::known_value_captured;
      }
    }
  }

  [[nodiscard]] bool has_text_at(std::string_view text, std::size_t at) const {
    const std::string_view there = line_.substr(at, text.size());
    if (pattern_.ignore_case) return semantics::equal_ignoring_case(there, text);
    return text.empty() || (there.front() == text.front() && there == text);
  }

  /// The text after a pattern is free, which makes it cheap to call the pattern's last words gone when they have only
  /// been pushed along by new ones. So an alignment that ends in an edit pays for the rest of the line, unless the edit
  /// replaces a word by one of its sort.
  [[nodiscard]] std::uint32_t cost_of_ending_edit(std::size_t token) const {
    const EditedCell& cell = edited_.back()[token];
    return cell.cost + (cell.move == Move::Swap ? 0 : rest_costs_[token]);
  }

  [[nodiscard]] bool ends_in_edit(std::size_t at) const {
    return cost_of_ending_edit(token_at(at)) < kept_.back()[at].cost;
  }

  [[nodiscard]] std::size_t best_end() const {
    Path best;
    for (std::size_t at = 0; at <= line_.size(); ++at) {
      const std::uint32_t kept = kept_.back()[at].cost;
      best.improve({is_edge_[at] ? std::min(kept, cost_of_ending_edit(token_at(at))) : kept + word_cost::split_word,
                    static_cast<std::uint32_t>(at)});
    }
    return best.from;
  }

  [[nodiscard]] WordAlignment trace_back() const {
    WordAlignment result{.kept = std::vector<std::optional<Span>>(atoms_.size())};
    std::size_t at = best_end();
    result.region.end = Offset{at};
    for (std::size_t atom = atoms_.size();;) {
      if (is_word_edge(atom) && is_edge_[at] && edited_[atom][token_at(at)].cost <= kept_[atom][at].cost &&
          (atom < atoms_.size() || ends_in_edit(at))) {
        result.differences.push_back(trace_difference(atom, at));
        atom = result.differences.back().first_atom;
        at = result.differences.back().actual.begin.value();
      }
      if (atom == 0) break;
      const std::size_t from = kept_[atom][at].from;
      result.kept[--atom] = Span{Offset{from}, Offset{at}};
      at = from;
    }
    result.region.begin = Offset{at};
    std::ranges::reverse(result.differences);
    return result;
  }

  [[nodiscard]] Difference trace_difference(std::size_t end_atom, std::size_t end) const {
    std::size_t atom = end_atom;
    std::size_t token = token_at(end);
    for (Move move = edited_[atom][token].move; move != Move::Open; move = edited_[atom][token].move) {
      if (move != Move::Remove) --token;
      if (move == Move::Add) continue;
      for (--atom; !atoms_[atom].starts_word;) --atom;
    }
    return {atom, end_atom, {Offset{offset_of(token)}, Offset{end}}};
  }

  [[nodiscard]] std::size_t token_at(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(tokens_, Offset{offset}, {}, &Span::begin) -
                                    tokens_.begin());
  }
  [[nodiscard]] std::string_view text_of(std::size_t token) const { return slice(line_, tokens_[token]); }

  const WordPattern& pattern_;
  std::uint32_t reluctance_;
  const std::vector<Atom>& atoms_;
  std::string_view line_;
  semantics::Deadline deadline_;
  std::vector<Span> tokens_;
  std::vector<bool> is_edge_;              ///< For each offset, whether it lies between two tokens.
  std::vector<std::uint32_t> rest_costs_;  ///< For each token, the cost of adding it and all after it.
  std::vector<Paths> kept_;                ///< For each number of atoms, the cells in which the last of them was kept.
  std::vector<std::vector<EditedCell>> edited_;
};

bool removes_atoms(const Difference& difference) { return difference.first_atom != difference.end_atom; }

/// Whether the difference is more than one word in place of another of its sort. An operand does not count as such a
/// word, since a new operand may have pushed it along.
bool loses_text(const WordPattern& pattern, const Difference& difference, std::string_view line) {
  const std::string_view actual = slice(line, difference.actual);
  return removes_atoms(difference) &&
         (difference.end_atom != pattern.word_end(difference.first_atom) || actual.starts_with('%') ||
          !are_akin(sample_of(pattern.atoms[difference.first_atom], ""), actual));
}

/// If two operands change places, one seems to be gone, because it is now past the pattern's end. This adds it there.
void take_in_displaced_values(const WordPattern& pattern, std::string_view line, WordAlignment& alignment) {
  const Offset end = alignment.region.end;
  for (const Span token : tokens_of(line)) {
    for (std::size_t atom = 0; token.begin >= end && atom < pattern.atoms.size(); ++atom) {
      const Atom& lost = pattern.atoms[atom];
      const std::string_view word = slice(line, token);
      const bool is_name = word.size() > 1 && word.front() == '%';
      if (is_name && !alignment.kept[atom] && lost.is_fixed() &&
          (word == lost.text || (lost.is_variable() && word.substr(1) == lost.text)))
        alignment.region.end = token.end;
    }
  }
  if (alignment.region.end == end) return;
  const std::size_t size = pattern.atoms.size();
  if (alignment.differences.back().end_atom != size) alignment.differences.push_back({size, size, {end, end}});
  alignment.differences.back().actual.end = alignment.region.end;
}

/// The text before a directive is free, so its first words can seem to be gone when a word after them has grown. If the
/// first of them is close by, the difference starts there.
void take_in_first_words(const WordPattern& pattern, std::string_view line, WordAlignment& alignment) {
  constexpr std::size_t reach = 40;
  for (Difference& each : alignment.differences) {
    const bool follows_gap = each.first_atom > 0 && pattern.atoms[each.first_atom - 1].kind == Atom::Kind::Gap;
    if (each.end_atom < each.first_atom + 3 || (each.first_atom > 0 && !follows_gap) ||
        !has_word_byte(pattern.atoms[each.first_atom].text))
      continue;
    std::optional<Span> whole_line = Span{{}, each.actual.begin};
    std::optional<Span>& free = follows_gap ? alignment.kept[each.first_atom - 1] : whole_line;
    if (!free || !alignment.kept[std::min(each.end_atom, pattern.atoms.size() - 1)]) continue;
    const std::string& word = pattern.atoms[each.first_atom].text;
    const std::size_t found = slice(line, *free).rfind(word + " ");
    if (found == semantics::npos || free->size() - found > reach || outputs::is_inside_word(line, free->begin + found))
      continue;
    each.actual.begin = free->end = free->begin + found;
    alignment.region.begin = std::min(alignment.region.begin, each.actual.begin);
  }
}

}  // namespace

WordAlignment align_words(const WordPattern& pattern, std::string_view line, semantics::Deadline deadline) {
  WordAlignment alignment = WordAligner{pattern, line, deadline}.align();
  // Many new words cost more than a few lost ones. But if all of the pattern is there, nothing was lost.
  if (std::ranges::any_of(alignment.differences,
                          [&](const Difference& each) { return loses_text(pattern, each, line); })) {
    constexpr std::uint32_t reluctance = 20;
    WordAlignment whole = WordAligner{pattern, line, deadline, reluctance}.align();
    if (whole.differences.size() <= alignment.differences.size() + 1 &&
        std::ranges::none_of(whole.differences, removes_atoms))
      alignment = std::move(whole);
  }
  take_in_first_words(pattern, line, alignment);
  if (pattern.parts == 1 && !alignment.differences.empty()) take_in_displaced_values(pattern, line, alignment);
  return alignment;
}

Permille shared_ends(std::string_view one, std::string_view other) {
  const auto head = std::ranges::mismatch(one, other).in1 - one.begin();
  const auto tail =
      std::mismatch(one.rbegin(), one.rend() - head, other.rbegin(), other.rend() - head).first - one.rbegin();
  return head + tail < 3 ? 0 : ratio(static_cast<std::size_t>(head + tail), std::max(one.size(), other.size()));
}

std::string_view stem_of(std::string_view word) { return word.substr(0, word.find_first_of("0123456789")); }

bool are_akin(std::string_view one, std::string_view other) {
  if (one.empty() || other.empty()) return false;
  if (outputs::is_sigil(one.front()) && one.front() != '@') return one.front() == other.front();
  return stem_of(one) == stem_of(other) || shared_ends(one, other) >= likeness::akin_words;
}

}  // namespace oracle
