// What one line of compiler output does, as far as its form tells.
#pragma once

#include "outputs/tokens.hpp"

namespace outputs {

/// The opcode, but `@llvm.lifetime.*` for any line that mentions one of those intrinsics, and `error` for an error.
[[nodiscard]] std::string operation_of(std::string_view line);

enum class Effect : std::uint8_t {
  None,      ///< It only computes its result.
  Reads,     ///< It reads memory.
  Hints,     ///< It only tells the optimiser something, as `llvm.assume` does.
  Acts,      ///< It writes memory, or calls a function that might.
  Branches,  ///< It is a branch or a label.
  Returns,
  Unknown,  ///< It has no result, and is none of the above.
};

[[nodiscard]] Effect effect_of(std::string_view line);

/// The block that a branch on `true` or `false` never goes to. Empty for any other line.
[[nodiscard]] std::string_view untaken_target(std::string_view line);

/// Tests of LLVM IR leave out the comment that follows a label.
[[nodiscard]] std::string_view without_predecessors(std::string_view line);

/// Whether two lines are one `phi`, with its incoming values in any order.
[[nodiscard]] bool is_same_phi(std::string_view one, std::string_view other);

/// Whether a word is a number, or such as `true` or `poison`.
[[nodiscard]] bool is_constant(std::string_view word);

/// The types that a line of LLVM IR or MLIR spells out, other than an operand's `ptr`, in order.
[[nodiscard]] std::vector<semantics::Span> types_in(std::string_view line);

/// `text` with `N` for each number and `%x` for each name.
[[nodiscard]] std::string without_numbers(std::string_view text);

}  // namespace outputs
