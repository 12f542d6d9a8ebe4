// Chooses the parts of an output that get checks.
#pragma once

#include "checks/generate/globals.hpp"
#include "checks/generate/options.hpp"

namespace checks::generate {

/// What `--function` and the filters leave of an update.
struct Scope {
  const Options& asked;
  const Options& noted;
  /// The functions that are not asked for and have generated checks, which stay as they are. For each, whether those
  /// use the variables of definitions.
  std::map<std::string, bool, std::less<>> carried;
  bool had_definitions = false;
};

/// Drops the parts that are out of scope, and returns those of the rest whose variables must be bound. The definitions
/// that only carried functions refer to, or nothing does, go into `untouchable`: the update may repeat their old
/// checks, but not change them.
[[nodiscard]] std::vector<outputs::Part*> select_parts(const Scope& scope, Parts& parts,
                                                       std::set<const outputs::Part*>& untouchable);

}  // namespace checks::generate
