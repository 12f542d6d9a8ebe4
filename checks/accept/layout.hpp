// Turns items into lines of the check file, indented and aligned like their neighbours, and those into splices.
#pragma once

#include "checks/accept/variables.hpp"

namespace checks::accept {

/// One directive as it will be written: `lead`, `prefix`, `suffix`, a colon, `padding` and `pattern`.
struct Check {
  std::string lead;
  std::string prefix;
  std::string suffix;
  std::string padding;
  std::string pattern;

  [[nodiscard]] bool means_the_same(const Check& other) const {
    return suffix == other.suffix && pattern == other.pattern;
  }
};

/// What one call wants at one line of the old file.
struct Amendment {
  enum class Place : std::uint8_t { Above, Instead, Below };

  Line line;
  Place place = Place::Instead;
  std::vector<Check> checks;
  std::vector<std::size_t> items;  ///< The items that it comes from, by index.
};

struct Layout {
  std::vector<Amendment> amendments;
  /// For each directive of the new file in order, its items: one, or the rounds of a COUNT.
  std::vector<std::vector<std::size_t>> directives;
};

[[nodiscard]] Layout lay_out(const Evidence& evidence, const Items& items, const std::vector<Wording>& wordings);

/// An old directive as it stands.
[[nodiscard]] Check check_of(const Draft& draft, const semantics::Directive& directive);

/// `directive` is the one on the amendment's line. Throws UserError if a new line would not be a comment there.
[[nodiscard]] std::vector<semantics::Splice> splices_for(const Draft& draft, const semantics::Directive& directive,
                                                         const Amendment& amendment, bool keeps_line_numbers);

}  // namespace checks::accept
