// The parts of the language that a theorem's hypotheses can rule out.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>

#include "semantics/check_file.hpp"

namespace oracle {

enum class Feature : std::uint8_t {
  Next,
  Same,
  Empty,
  Not,
  Dag,
  Label,
  ImplicitNot,
  Regex,        ///< One that is not the body of a definition.
  Capture,      ///< Any definition or use.
  Split,        ///< A definition whose length can vary, right beside another such piece.
  Anchor,       ///< `^`, `$` or a word edge.
  Newline,      ///< A regex that can take an LF.
  Cr,           ///< A CR in the canonical input.
  DagRedefine,  ///< A DAG that reads a variable and redefines it.
};

using Features = std::set<Feature>;

/// All but Feature::Cr, which is one of the input.
[[nodiscard]] Features features_of(const semantics::CheckFile& file);

/// The hypotheses of Theorem 12.4.10.
[[nodiscard]] inline bool is_literal_chain(const semantics::CheckFile& file) { return features_of(file).empty(); }

}  // namespace oracle
