// Writes the checks of each block, and fits them among the old checks that stay.
#pragma once

#include "checks/generate/function_checks.hpp"
#include "checks/generate/placement.hpp"
#include "checks/generate/replaced.hpp"
#include "checks/generate/sharing.hpp"

namespace checks::generate {

/// What becomes of the checks that a test has.
struct OldChecks {
  std::vector<const OldBlock*> replaced;
  std::vector<const OldBlock*> carried;  ///< Generated checks of other functions, which are written again as they are.
  std::vector<const Mark*> definitions;  ///< The generated checks of definitions, which are all replaced.
  std::vector<std::vector<Unreplaced>> kept;   ///< For each output.
  std::set<std::string_view> kept_prefixes;    ///< The prefixes that keep some of their old checks.
  std::set<const outputs::Part*> untouchable;  ///< See select_parts.
};

/// `base` with the flags of the calls that read `prefix`.
[[nodiscard]] Dialect dialect_for(Dialect base, const std::vector<Output>& outputs, const std::string& prefix);

/// Throws UserError if a definition that is out of the update's scope has changed.
[[nodiscard]] std::vector<NewBlock> write_blocks(const std::vector<Block>& blocks, const std::vector<Output>& outputs,
                                                 const OldChecks& old, const Dialect& dialect, const Placer& placer);

}  // namespace checks::generate
