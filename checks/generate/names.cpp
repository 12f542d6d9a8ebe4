#include "checks/generate/names.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "checks/edit/marks.hpp"

namespace checks::generate {
namespace {

constexpr std::size_t none = std::string_view::npos;
/// How many lines away a changed line is still looked for.
constexpr std::size_t reach = 8;

struct Row {
  std::string shape;  ///< The pattern without blanks and anchors, and with a placeholder for each variable.
  std::vector<std::size_t> variables;
};

struct Variable {
  std::string name;
  std::size_t first_row = 0;
  std::size_t fingerprint = 0;  ///< A hash of every row shape and position in which the variable occurs.
  std::size_t partner = none;   ///< The index of the corresponding variable in the other Side.
};

/// The old checks of a function, or the new ones, reduced to the rows that mention variables.
struct Side {
  Side(const std::vector<std::string_view>& patterns, const Dialect& dialect) {
    for (std::string_view rest : patterns) {
      Row row;
      while (!rest.empty()) {
        const Part part = take_part(rest);
        if (part.name.empty() || part.name.starts_with('@') || dialect.is_reserved(part.name)) {
          if (part.regex != "^" && part.regex != "$")
            std::ranges::remove_copy_if(part.regex == "[{]$" ? "{" : part.whole, std::back_inserter(row.shape),
                                        semantics::is_blank);
          continue;
        }
        const auto [entry, is_new] = numbers.try_emplace(std::string{part.name}, variables.size());
        if (is_new) variables.push_back({entry->first, rows.size()});
        row.variables.push_back(entry->second);
        row.shape += '\n';
      }
      for (std::size_t place = 0; place < row.variables.size(); ++place) {
        boost::hash_combine(variables[row.variables[place]].fingerprint,
                            std::pair<const std::string&, std::size_t>{row.shape, place});
      }
      if (!row.variables.empty()) rows.push_back(std::move(row));
    }
  }

  std::vector<Row> rows;
  std::vector<Variable> variables;
  std::unordered_map<std::string, std::size_t> numbers;
};

class Matching {
 public:
  Matching(Side old_side, Side new_side) : old_(std::move(old_side)), new_(std::move(new_side)) {}

  /// Returns `names`, the natural names that the new side was written with, with each replaced by its old partner's
  /// name. A variable without a partner keeps its name, or gets a new number if that is taken.
  std::vector<std::string> rename(const outputs::Part& function, std::vector<std::string> names,
                                  const Dialect& dialect) && {
    pair_by_fingerprint();
    for (std::size_t value = 0; value < names.size(); ++value) {
      if (!function.values[value].is_numbered) pair_by_name(names[value]);
    }
    pair_by_line();
    std::unordered_set<std::string> taken;
    for (const Variable& variable : old_.variables) {
      if (variable.partner != none) taken.insert(variable.name);
    }
    std::unordered_map<std::string, std::size_t> counts;
    for (std::string& name : names) {
      // A value that is written literally has no variable.
      if (!new_.numbers.contains(name)) continue;
      const std::size_t partner = new_.variables[new_.numbers.at(name)].partner;
      const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
      if (partner != none) name = old_.variables[partner].name;
      while (partner == none && (dialect.is_reserved(name) || !taken.insert(name).second))
        name = stem + std::to_string(++counts[stem]);
    }
    return names;
  }

 private:
  void pair(std::size_t old_one, std::size_t new_one) {
    if (old_.variables[old_one].partner != none || new_.variables[new_one].partner != none) return;
    old_.variables[old_one].partner = new_one;
    new_.variables[new_one].partner = old_one;
  }

  /// Pairs the variables that are defined and used in just the same way on both sides, as most are.
  void pair_by_fingerprint() {
    std::unordered_map<std::size_t, std::array<std::vector<std::size_t>, 2>> alike;
    for (std::size_t index = 0; index < old_.variables.size(); ++index)
      alike[old_.variables[index].fingerprint][0].push_back(index);
    for (std::size_t index = 0; index < new_.variables.size(); ++index)
      alike[new_.variables[index].fingerprint][1].push_back(index);
    for (const auto& [fingerprint, both] : alike) {
      for (std::size_t index = 0; both[0].size() == both[1].size() && index < both[0].size(); ++index)
        pair(both[0][index], both[1][index]);
    }
  }

  void pair_by_name(const std::string& name) {
    if (old_.numbers.contains(name) && new_.numbers.contains(name)) pair(old_.numbers.at(name), new_.numbers.at(name));
  }

  /// How well a new row corresponds to an old one: 0 for not at all, 1 for the same opcode and number of variables, 2
  /// for the same shape, and 3 if its variables also agree with the pairs made so far.
  [[nodiscard]] int likeness(std::size_t old_row, std::size_t new_row) const {
    const Row& before = old_.rows[old_row];
    const Row& after = new_.rows[new_row];
    if (before.shape != after.shape) {
      constexpr std::size_t opcode_size = 6;
      return before.variables.size() == after.variables.size() &&
                     before.shape.compare(0, opcode_size, after.shape, 0, opcode_size) == 0
                 ? 1
                 : 0;
    }
    const auto agree = [&](std::size_t old_one, std::size_t new_one) {
      return new_.variables[new_one].partner == old_one ||
             (new_.variables[new_one].partner == none && new_.variables[new_one].first_row == new_row &&
              old_.variables[old_one].partner == none && old_.variables[old_one].first_row == old_row);
    };
    return std::ranges::equal(before.variables, after.variables, agree) ? 3 : 2;
  }

  /// Pairs the remaining variables, which are on or near a changed line. It walks the old and the new rows in step, and
  /// resynchronises at each row that defines a paired variable.
  void pair_by_line() {
    std::size_t cursor = 0;
    for (std::size_t row = 0; row < new_.rows.size(); ++row) {
      const std::vector<std::size_t>& variables = new_.rows[row].variables;
      const auto is_anchor = [&](std::size_t each) {
        return new_.variables[each].first_row == row && new_.variables[each].partner != none;
      };
      const auto anchor = std::ranges::find_if(variables, is_anchor);
      const std::size_t old_row = anchor != variables.end() ? old_.variables[new_.variables[*anchor].partner].first_row
                                                            : best_old_row(row, cursor);
      if (old_row == none) continue;
      cursor = old_row + 1;
      for (std::size_t place = 0; place < std::min(variables.size(), old_.rows[old_row].variables.size()); ++place) {
        if (new_.variables[variables[place]].first_row == row)
          pair(old_.rows[old_row].variables[place], variables[place]);
      }
    }
  }

  /// The old row at or soon after `cursor` that is most like the new `row`, or `none`. An old row is skipped if a later
  /// new row is more like it.
  [[nodiscard]] std::size_t best_old_row(std::size_t row, std::size_t cursor) const {
    std::size_t best = none;
    int best_likeness = 0;
    for (std::size_t old_row = cursor; old_row < std::min(cursor + reach, old_.rows.size()); ++old_row) {
      const int own = likeness(old_row, row);
      const auto later = std::views::iota(row + 1, std::min(row + reach, new_.rows.size()));
      if (own <= best_likeness || (own < 3 && old_row > cursor + 1) ||
          std::ranges::any_of(later, [&](std::size_t other) { return likeness(old_row, other) > own; }))
        continue;
      best = old_row;
      best_likeness = own;
    }
    return best;
  }

  Side old_;
  Side new_;
};

}  // namespace

std::vector<std::string> stable_names(const outputs::Part& function, const Dialect& dialect,
                                      const std::vector<std::string_view>& old_patterns) {
  std::vector<std::string> names = natural_names(function, dialect);
  if (old_patterns.empty()) return names;
  const std::vector<Check> checks = write_checks(function, names, dialect);
  std::vector<std::string_view> patterns;
  for (const Check& check : checks) {
    if (!check.suffix.starts_with("-LABEL")) patterns.emplace_back(check.text);
  }
  std::vector<std::string> lasting =
      Matching{Side{old_patterns, dialect}, Side{patterns, dialect}}.rename(function, names, dialect);
  // An old name may have become a check prefix since, and `[[NAME:` would then read as a directive.
  return std::ranges::find_first_of(lasting, dialect.keywords) == lasting.end() ? lasting : names;
}

}  // namespace checks::generate
