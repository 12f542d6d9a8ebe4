// Every match of a pattern, found by walking its regex trees.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "semantics/check_file.hpp"

namespace tests {

/// A variable's text or, if its definition is relaxed, the piece that would have defined it.
struct NaiveValue {
  std::string text;
  const semantics::Piece* relaxed = nullptr;
};
using NaiveValues = std::map<semantics::VariableId, NaiveValue>;

enum class Reading : std::uint8_t { Known, Wildcard, Undefined, Overflow };

/// The worst of how the pattern's uses read.
[[nodiscard]] Reading reading_of(const semantics::CheckFile& file, const semantics::Pattern& pattern,
                                 const NaiveValues& values);

/// The matches that start at `start`, for a search in `range`. Each is its span, followed by its captures.
[[nodiscard]] std::set<std::vector<semantics::Span>> naive_matches(const semantics::CheckFile& file,
                                                                   const semantics::Pattern& pattern,
                                                                   const NaiveValues& values, std::string_view input,
                                                                   semantics::Span range, semantics::Offset start);

}  // namespace tests
