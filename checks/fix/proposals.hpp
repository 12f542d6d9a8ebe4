// Candidate edits of a check file that might make the culprit of a pitfall take its better match. fix.cpp tries them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "checks/edit/draft.hpp"
#include "oracle/causes.hpp"

namespace checks {

enum class RepairKind : std::uint8_t {
  Tighten,   ///< Narrows a regex: `.*` becomes `[^,]*`.
  Anchor,    ///< Adds `{{^}}` or `{{$}}`.
  Lengthen,  ///< Adds words of the intended line at one end: `load` becomes `load r2`.
  Reorder,   ///< Rearranges the DAGs of one group.
  StepOver,  ///< Repeats the directive, or raises its count, to use up the wrong match.
  Unlabel,   ///< Turns a LABEL into a CHECK.
};

[[nodiscard]] std::string_view name_of(RepairKind kind);

struct Proposal {
  RepairKind kind;
  std::size_t cost = 0;  ///< Roughly the bytes that a reader must take in.
  std::vector<semantics::Splice> splices;
  /// Whether the edit leaves the checks no weaker. It is called for each RUN line that reads the culprit, with the file
  /// as parsed for that RUN line and the culprit's id in it.
  std::function<bool(const semantics::CheckFile&, semantics::DirectiveId)> keeps_strength;
  /// If not empty, what `Pattern::source()` of the culprit must be after the edit. A difference means that text copied
  /// from the input was parsed as FileCheck syntax, such as `[[`.
  std::string source;
};

/// Cheapest first.
[[nodiscard]] std::vector<Proposal> propose(const Draft& draft, const semantics::Source& input,
                                            const semantics::Assignment& assignment, const oracle::Cause& cause);

}  // namespace checks
