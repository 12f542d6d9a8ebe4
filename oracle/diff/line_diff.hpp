// An ordinary diff of two outputs, line by line, which knows nothing of checks. Unlike those of `diff` and git, it is
// blind to renumbering, and says which line each changed or moved line has become.
#pragma once

#include <optional>

#include "outputs/function_map.hpp"
#include "outputs/tokens.hpp"
#include "semantics/deadline.hpp"
#include "semantics/source.hpp"

namespace oracle::diff {

/// For each line of one output, the line of the other that it corresponds to.
using LineMap = semantics::Table<semantics::Line, std::optional<semantics::Line>>;

struct DiffedOutput {
  const semantics::Source& text;
  const outputs::FunctionMap& functions;
};

/// What each line of `was` has become. No two become the same line. Throws LimitReached.
[[nodiscard]] LineMap successors_of(DiffedOutput was, DiffedOutput is, semantics::Deadline deadline);

/// Whether a token of `line` is a name that the compiler has chosen, or an address.
[[nodiscard]] bool may_be_renumbered(std::string_view line, const outputs::Token& token);

/// The token, without its number if it may be renumbered.
[[nodiscard]] std::string_view unnumbered(std::string_view line, const outputs::Token& token);

/// The line without its indentation, and without the numbers that end such names.
[[nodiscard]] std::string without_numbering(std::string_view line);

}  // namespace oracle::diff
