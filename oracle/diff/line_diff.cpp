// Functions are paired by name, and compared one by one. A short one gets the pairing in order whose lines are most
// alike. A long one is first cut up at the lines that both sides have exactly once, as in patience diff. Such a line
// may also be paired out of order, as in Heckel's diff: before all others if values have names of their own, and else
// only if it is left over, since with other registers one line often comes to equal the old text of another.
#include "oracle/diff/line_diff.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "oracle/diff/chain.hpp"
#include "oracle/diff/costs.hpp"
#include "outputs/tokens.hpp"

namespace oracle::diff {
namespace {

using semantics::Line;
using semantics::Source;
using Lines = std::span<const Line>;

constexpr std::size_t most_pairs_compared = 60'000;

/// What is compared of a line.
struct Sketch {
  explicit Sketch(std::string_view line) : form(std::hash<std::string>{}(without_numbering(line))) {
    constexpr std::size_t most_words = 200;
    std::size_t previous = 1;
    for (const outputs::Token& token : outputs::read_line(line)) {
      const std::string_view word = slice(line, token.span);
      if (!outputs::has_word_byte(word) || words.size() > most_words) continue;
      // Each word is entered twice, or more often if it says what the line is about. A renumbered name keeps one entry,
      // and so does any other word that has a new neighbour.
      const bool is_key = token.role == outputs::Role::Opcode || token.role == outputs::Role::Symbol;
      const std::hash<std::string_view> hash;
      const std::size_t stem = hash(unnumbered(line, token));
      words.insert(words.end(), is_key ? 4 : 1, stem);
      words.push_back(hash(word) + (may_be_renumbered(line, token) ? 1 : 3 * previous));
      previous = stem;
      if (token.role == outputs::Role::Opcode) opcode = hash(word);
    }
    std::ranges::sort(words);
  }

  std::size_t form;
  std::size_t opcode = 0;
  std::vector<std::size_t> words;
};

using Worth = std::int32_t;
constexpr Worth unpairable = -(1 << 28);
/// Two pairs are worth this much more if they are neighbours. That tells a line from a copy of it nearby.
constexpr Worth for_neighbours = 100;

/// What it is worth to pair two lines. It grows with the square of their likeness, so that one equal line outweighs two
/// that are only similar. Lines with little in common are worth pairing only between two other pairs.
Worth worth_of(const Sketch& was, const Sketch& is) {
  std::size_t shared = 0;
  for (auto one = was.words.begin(), other = is.words.begin(); one != was.words.end() && other != is.words.end();) {
    const bool is_past = *one <= *other;
    shared += *one == *other ? 1U : 0U;
    other += *other <= *one ? 1 : 0;
    one += is_past ? 1 : 0;
  }
  Permille alike = ratio(2 * shared, std::max<std::size_t>(was.words.size() + is.words.size(), 1));
  if (was.form == is.form) return static_cast<Worth>(share_of(likeness::full + alike, 600));
  // Long types make any two lines of one function alike, so the opcode has a share of its own.
  if (was.opcode != 0 || is.opcode != 0)
    alike =
        share_of(alike, likeness::full - weight::opcode_share) + (was.opcode == is.opcode ? weight::opcode_share : 0);
  constexpr Permille least = likeness::recognisable;
  if (alike > least) return static_cast<Worth>(1 + (2 * share_of(alike - least, alike - least)));
  return alike > likeness::word_in_common ? -for_neighbours * 3 / 2 : unpairable;
}

/// The lines of one output, each sketched when it is first needed. Most never are, since most functions are unchanged.
class Side {
 public:
  explicit Side(const Source& output) : output_(output) {}

  [[nodiscard]] std::string_view text_of(Line line) const { return output_.text_of(line); }
  const Sketch& sketch_of(Line line) { return sketches_.try_emplace(line.value(), text_of(line)).first->second; }

 private:
  const Source& output_;
  std::unordered_map<std::size_t, Sketch> sketches_;
};

class LineDiffer {
 public:
  LineDiffer(const Source& was, const Source& is, bool names_values, semantics::Deadline deadline)
      : was_(was),
        is_(is),
        names_values_(names_values),
        deadline_(deadline),
        successors_(was.last_line().value() + 2),
        is_taken_(is.last_line().value() + 2) {}

  /// Pairs the lines of one function, or those that lie between functions. Any that are paired already are anchors.
  void compare(Lines was, Lines is) {
    trim(was, is);
    if (names_values_) pair_twins(was, is);
    std::vector<Link> links;
    for (std::size_t at = 0; at < was.size(); ++at) {
      const auto partner = std::ranges::lower_bound(is, successors_[was[at]].value_or(Line{}));
      if (partner != is.end() && *partner == successors_[was[at]])
        links.push_back({RowId{at}, static_cast<std::size_t>(partner - is.begin())});
    }
    compare_between(links, was, is);
    pair_twins(was, is);
  }

  void pair(Line was, Line is) {
    successors_[was] = is;
    is_taken_[is.value()] = true;
  }

  LineMap finish() && { return std::move(successors_); }

 private:
  void trim(Lines& was, Lines& is) {
    const auto pair_if_equal = [&](Line one, Line other) {
      if (successors_[one] || is_taken_[other.value()]) return successors_[one] == other;
      if (was_.text_of(one) == is_.text_of(other)) pair(one, other);
      return successors_[one].has_value();
    };
    for (; !was.empty() && !is.empty() && pair_if_equal(was.front(), is.front()); is = is.subspan(1))
      was = was.subspan(1);
    for (; !was.empty() && !is.empty() && pair_if_equal(was.back(), is.back()); is = is.first(is.size() - 1))
      was = was.first(was.size() - 1);
  }

  void pair_twins(Lines was, Lines is) {
    for (const Link& link : twins(was, is)) pair(was[link.row.value()], is[link.position]);
  }

  /// The unpaired lines whose form occurs once on each side, by their indices.
  std::vector<Link> twins(Lines was, Lines is) {
    struct Occurrences {
      std::size_t in_old = 0;
      std::size_t in_new = 0;
      std::size_t position = 0;
    };
    std::unordered_map<std::size_t, Occurrences> forms;
    for (const Line line : was) forms[was_.sketch_of(line).form].in_old += successors_[line] ? 0U : 1U;
    for (std::size_t at = 0; at < is.size(); ++at) {
      if (is_taken_[is[at].value()]) continue;
      Occurrences& form = forms[is_.sketch_of(is[at]).form];
      form = {form.in_old, form.in_new + 1, at};
    }
    std::vector<Link> links;
    for (std::size_t at = 0; at < was.size(); ++at) {
      const Sketch& sketch = was_.sketch_of(was[at]);
      const Occurrences& form = forms[sketch.form];
      if (!successors_[was[at]] && form.in_old == 1 && form.in_new == 1 && !sketch.words.empty())
        links.push_back({RowId{at}, form.position});
    }
    return links;
  }

  /// Pairs the longest chain of `links`, and compares the stretches that it leaves.
  void compare_between(const std::vector<Link>& links, Lines was, Lines is) {
    std::size_t old_first = 0;
    std::size_t new_first = 0;
    for (const std::size_t index : longest_chain(links)) {
      const std::size_t old_end = links[index].row.value();
      const std::size_t new_end = links[index].position;
      pair(was[old_end], is[new_end]);
      compare_stretch(was.subspan(old_first, old_end - old_first), is.subspan(new_first, new_end - new_first));
      old_first = old_end + 1;
      new_first = new_end + 1;
    }
    compare_stretch(was.subspan(old_first), is.subspan(new_first));
  }

  void compare_stretch(Lines was, Lines is) {
    if (was.empty() || is.empty()) return;
    semantics::check_clock(deadline_);
    if (was.size() * is.size() <= most_pairs_compared) return pair_in_order(was, is);
    if (const std::vector<Link> links = twins(was, is); !links.empty()) return compare_between(links, was, is);
    // With nothing to go by, the lines are paired a window at a time. Only the first half of each is kept, since its
    // end may lack the lines that it should be paired with.
    constexpr std::size_t window = 240;
    while (!was.empty() && !is.empty()) {
      semantics::check_clock(deadline_);
      std::pair<std::size_t, std::size_t> done{was.size() > is.size() ? window / 2 : 0,
                                               was.size() > is.size() ? 0 : window / 2};
      for (const auto& [one, other] :
           best_pairs(was.first(std::min(was.size(), window)), is.first(std::min(is.size(), window)))) {
        if (one >= window / 2 && other >= window / 2) break;
        pair(was[one], is[other]);
        done = {one + 1, other + 1};
      }
      was = was.subspan(std::min(was.size(), done.first));
      is = is.subspan(std::min(is.size(), done.second));
    }
  }

  void pair_in_order(Lines was, Lines is) {
    for (const auto& [one, other] : best_pairs(was, is)) pair(was[one], is[other]);
  }

  /// The pairs of indices, rising together, that are worth most in all.
  std::vector<std::pair<std::size_t, std::size_t>> best_pairs(Lines was, Lines is) {
    struct Cell {
      Worth best = 0;             ///< For the lines from these two on.
      Worth paired = unpairable;  ///< The same if these two are paired.
      [[nodiscard]] Worth after_pair() const { return std::max(best, paired + for_neighbours); }
    };
    const std::size_t width = is.size() + 1;
    std::vector<Cell> cells((was.size() + 1) * width);
    cells.back().paired = 0;
    std::vector<const Sketch*> sketches;
    for (const Line line : is) sketches.push_back(is_taken_[line.value()] ? nullptr : &is_.sketch_of(line));
    for (std::size_t row = was.size(); row-- > 0;) {
      const Sketch* own = successors_[was[row]] ? nullptr : &was_.sketch_of(was[row]);
      for (std::size_t column = is.size(); column-- > 0;) {
        const std::size_t at = (row * width) + column;
        const Worth worth =
            own != nullptr && sketches[column] != nullptr ? worth_of(*own, *sketches[column]) : unpairable;
        cells[at].paired = worth + cells[at + width + 1].after_pair();
        cells[at].best = std::max({cells[at].paired, cells[at + width].best, cells[at + 1].best});
      }
    }
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    bool follows_pair = true;
    for (std::size_t row = 0, column = 0; row < was.size() && column < is.size();) {
      const Cell& cell = cells[(row * width) + column];
      follows_pair = cell.paired + (follows_pair ? for_neighbours : 0) >= cell.best;
      if (follows_pair) {
        pairs.emplace_back(row++, column++);
      } else {
        ++(cell.best == cells[((row + 1) * width) + column].best ? row : column);
      }
    }
    return pairs;
  }

  Side was_;
  Side is_;
  bool names_values_;
  semantics::Deadline deadline_;
  LineMap successors_;
  std::vector<bool> is_taken_;  ///< For each new line.
};

using Bodies = std::map<std::string_view, std::vector<std::vector<Line>>>;

/// The lines of each function, by its name. The output of `-split-input-file` may have several of one name.
Bodies bodies_of(DiffedOutput output) {
  Bodies bodies;
  for (const outputs::FunctionExtent& function : output.functions.all()) {
    const Line last = std::min(output.text.line_of(function.text.end), output.text.last_line());
    std::vector<Line>& lines = bodies[function.name].emplace_back();
    for (const Line line : ids_between(output.text.line_of(function.text.begin), last + 1)) lines.push_back(line);
  }
  return bodies;
}

std::vector<Line> lines_outside(const std::vector<bool>& is_inside) {
  std::vector<Line> lines;
  for (std::size_t line = 1; line < is_inside.size(); ++line) {
    if (!is_inside[line]) lines.emplace_back(line);
  }
  return lines;
}

}  // namespace

bool may_be_renumbered(std::string_view line, const outputs::Token& token) {
  const std::string_view word = slice(line, token.span);
  // An attribute group follows a call or a signature. An immediate such as `#16` has the same form.
  const bool is_attribute_group =
      word.starts_with('#') && semantics::contains(line, "@") && semantics::contains(line, ") ");
  return is_name(token.role) || word.starts_with(".L") || is_attribute_group || outputs::is_address(word);
}

std::string_view unnumbered(std::string_view line, const outputs::Token& token) {
  const std::string_view word = slice(line, token.span);
  if (outputs::is_address(word)) return "0x";
  return may_be_renumbered(line, token) ? word.substr(0, word.find_last_not_of("0123456789._") + 1) : word;
}

std::string without_numbering(std::string_view line) {
  line = semantics::trim(line);
  std::string form;
  for (const outputs::Token& token : outputs::read_line(line)) form += unnumbered(line, token);
  return form;
}

LineMap successors_of(DiffedOutput was, DiffedOutput is, semantics::Deadline deadline) {
  LineDiffer differ{was.text, is.text, is.functions.format().lists_values, deadline};
  std::vector<bool> in_old_body(was.text.last_line().value() + 1);
  std::vector<bool> in_new_body(is.text.last_line().value() + 1);
  Bodies new_bodies = bodies_of(is);
  for (const auto& [name, bodies] : bodies_of(was)) {
    const std::vector<std::vector<Line>>& partners = new_bodies[name];
    for (std::size_t index = 0; index < bodies.size() && bodies.size() == partners.size(); ++index) {
      // The first line of a function also stands for it among the lines around.
      differ.pair(bodies[index].front(), partners[index].front());
      differ.compare(bodies[index], partners[index]);
      for (const Line line : bodies[index] | std::views::drop(1)) in_old_body[line.value()] = true;
      for (const Line line : partners[index] | std::views::drop(1)) in_new_body[line.value()] = true;
    }
  }
  differ.compare(lines_outside(in_old_body), lines_outside(in_new_body));
  return std::move(differ).finish();
}

}  // namespace oracle::diff
