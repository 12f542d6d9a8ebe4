// Definition 12.4.3: an assignment gives each positive and DAG directive its matches.
#pragma once

#include <vector>

#include "semantics/index.hpp"
#include "semantics/pattern.hpp"

namespace semantics {

/// A COUNT has a match for each round. A label has two: its scan, which ends the block, and then the match that ends
/// the gap before it. NOT and the end of input have none, and every other directive has one.
///
/// A round that matches nothing, right where the one before it ended, can be repeated at will. A COUNT that has one may
/// list fewer matches than its count.
using Assignment = Table<DirectiveId, std::vector<Match>>;

}  // namespace semantics
