// The rules for a word that the rest of the suite does not know: undefined-feature and misspelled-not.
#pragma once

#include "checks/rules/rule.hpp"

namespace checks::rules {

/// Adds one test's words to `facts.word_counts`.
void count_words(std::string_view test, SuiteFacts& facts);

}  // namespace checks::rules
