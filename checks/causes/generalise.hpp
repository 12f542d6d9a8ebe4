// Anti-unification in two steps. One reworded line gives the most general templates that are still exact, and the
// instances of such a template then narrow it to what they have in common.
#pragma once

#include "checks/causes/template.hpp"

namespace checks::causes {

struct Proposal {
  Template pattern;
  /// It drops an operation that tells changes apart, as `add` and `shl` do for a new `nsw`. So it holds only if lines
  /// with many operations propose it.
  bool needs_many_operations = false;
};

/// The likelier first. There are none if the new line has a value or a number of its own, which no template can
/// vouch for.
[[nodiscard]] std::vector<Proposal> proposals_for(std::string_view was, std::string_view is, bool loses_words_for_good);

/// What all the fillings of a hole start or end with becomes literal.
[[nodiscard]] Template narrowed(Template general, const std::vector<Filling>& fillings);

}  // namespace checks::causes
