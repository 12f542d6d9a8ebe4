// Definition 12.4.3: an assignment gives each positive and DAG directive its matches.
#pragma once

#include <vector>

#include "semantics/index.hpp"
#include "semantics/pattern.hpp"

namespace semantics {

/// The matches of each directive. A COUNT has one for each round. A label has two, because FileCheck searches for it
/// twice: the scan, which ends the block, and then the match that ends the gap before the label. NOT and the end of
/// input have none, and every other directive has one.
///
/// If a round of a COUNT matches the empty string right where the last one ended, all later rounds can do the same.
/// Such a COUNT may list fewer matches than its count.
using Assignment = Table<DirectiveId, std::vector<Match>>;

}  // namespace semantics
