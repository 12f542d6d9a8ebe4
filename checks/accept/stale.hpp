// Finds the lines that stand where checks have gone stale, so that those get checks in their turn.
#pragma once

#include <map>
#include <set>

#include "checks/accept/item.hpp"

namespace checks::accept {

/// A run of stale checks, between two checks that keep their lines.
struct StaleRun {
  std::vector<std::size_t> items;  ///< By index.
  std::vector<Line> lines;         ///< The lines between the two that have text and no check.
  Line above;                      ///< That of the check above, or 0.
  bool follows_on = false;         ///< The run's lines came right after the check above.
  bool leads_on = false;           ///< The check below is a NEXT.
};

/// `items` are the old directives of one section, and `checked` the lines that they match.
[[nodiscard]] std::vector<StaleRun> stale_runs(const Evidence& evidence, const oracle::diff::Section& section,
                                               const Items& items, const std::set<Line>& checked);

/// Chooses those of a run's lines that a hand-written test should now check.
class Replacements {
 public:
  /// `items` are all the old directives.
  Replacements(const Evidence& evidence, const Items& items);

  /// Whether a stale check only named a value, or others of its kind have gone too. One line that vanishes alone is
  /// more likely a bug.
  [[nodiscard]] bool is_routine_loss(const Item& stale) const;

  /// `is_bare` tells that the function would have nothing left but its label.
  [[nodiscard]] std::vector<Line> of(const StaleRun& run, const Items& items, bool is_bare) const;

 private:
  /// False for a rule, for the place of a message, and for a line that the tool has only copied from the test.
  [[nodiscard]] bool says_something(Line line) const;
  [[nodiscard]] std::optional<Line> most_alike(const Item& stale, std::span<const Line> lines) const;

  const Evidence& evidence_;
  std::set<std::string_view> echoed_;
  std::map<std::string, std::size_t> losses_;  ///< By `kind_of_line`.
};

}  // namespace checks::accept
