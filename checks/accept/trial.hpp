// Runs the new checks as FileCheck would, and mends them until each matches the very line that the diff gave it.
#pragma once

#include <set>

#include "checks/accept/layout.hpp"
#include "checks/strength/witness.hpp"

namespace checks::accept {

struct Tried {
  Items items;
  std::vector<Wording> wordings;
  Layout layout;
  std::optional<Draft> draft;                     ///< The new checks.
  std::optional<std::vector<Witness>> witnesses;  ///< Against them, if they have been looked for.
  std::set<Line> output_lines;                    ///< The lines that they match.
};

/// A check that takes an earlier line gets another check above it for that line, a capture that takes too much gets a
/// tighter regex, and a NOT that is violated is deleted. Throws UserError if none of that helps, and LimitReached.
[[nodiscard]] Tried try_and_mend(const Evidence& evidence, const Habits& habits, Items items);

/// The directive on each line of the file that has one.
[[nodiscard]] std::map<Line, const semantics::Directive*> directives_by_line(const semantics::CheckFile& file);

}  // namespace checks::accept
