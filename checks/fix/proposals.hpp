// Rewrites that might make a directive take its better match. None has been tried yet.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "checks/edit/draft.hpp"
#include "oracle/causes.hpp"

namespace checks {

enum class RepairKind : std::uint8_t { Tighten, Anchor, Lengthen, Reorder, StepOver, Unlabel };

[[nodiscard]] std::string_view name_of(RepairKind kind);

struct Proposal {
  RepairKind kind;
  std::size_t cost = 0;  ///< Roughly the bytes that a reader must take in.
  std::vector<semantics::Splice> splices;
  /// Whether it leaves the file no weaker, as some RUN line reads the file. It is given the culprit's id there.
  std::function<bool(const semantics::CheckFile&, semantics::DirectiveId)> keeps_strength;
  /// If not empty, the regex source that the culprit must have afterwards. It shows that added text stayed text.
  std::string source;
};

/// Cheapest first.
[[nodiscard]] std::vector<Proposal> propose(const Draft& draft, const semantics::Source& input,
                                            const semantics::Assignment& assignment, const oracle::Cause& cause);

}  // namespace checks
