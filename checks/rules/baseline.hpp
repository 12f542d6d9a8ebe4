// Tells a finding from others without its line number, so that it is still known after edits elsewhere in its file.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "checks/rules/apply_rules.hpp"

namespace checks::rules {

/// Each text is printable, and has its blanks folded.
struct Fingerprint {
  std::string rule;
  std::string text;        ///< The finding's line, or the prefix that it is about.
  std::string after;       ///< The line above, which only tells apart findings that are otherwise alike.
  std::size_t checks = 1;  ///< How many checks it is about. A finding that has grown is a new one.

  auto operator<=>(const Fingerprint&) const = default;
};

[[nodiscard]] Fingerprint fingerprint_of(const QuotedFinding& each);

/// Drops one of `findings` for each of `known`, if there is one with its rule and text. Returns how many it dropped.
std::size_t drop_known(std::vector<QuotedFinding>& findings, const std::vector<Fingerprint>& known);

}  // namespace checks::rules
