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
  Regex,        ///< A `{{regex}}`, as opposed to the regex in a variable's definition.
  Capture,      ///< Any definition or use.
  Split,        ///< Two adjacent regexes of variable length, at least one of them captured, as in `[[V:a+]]{{a*}}`.
  Anchor,       ///< `^`, `$` or a word edge.
  Newline,      ///< A regex that can take an LF.
  Cr,           ///< A CR in the canonical input.
  DagRedefine,  ///< A DAG that reads a variable and redefines it.
};

using Features = std::set<Feature>;

/// The features that `file` uses. Feature::Cr is never among them, since it is a property of the input.
[[nodiscard]] Features features_of(const semantics::CheckFile& file);

/// Whether the file has only CHECKs and COUNTs with literal patterns, so that it can have no pitfall (Theorem 12.4.10).
[[nodiscard]] inline bool is_literal_chain(const semantics::CheckFile& file) { return features_of(file).empty(); }

}  // namespace oracle
