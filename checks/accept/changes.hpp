// An edit without its place, its numbers and its names, so that edits in different tests can be compared.
#pragma once

#include <string>
#include <vector>

#include "oracle/diff/diff.hpp"

namespace checks::accept {

struct Change {
  oracle::Edit::Op op = oracle::Edit::Op::Changed;
  std::string operation;  ///< What the line does, such as `store` or `@llvm.lifetime.*`.
  std::string expected;   ///< The words that the checks have and the output lacks, such as `i64 N,`.
  std::string actual;     ///< The words that the output has and the checks lack.
  /// False for what any change to a compiler may cause, such as another register or another order. Two tests that have
  /// such a change need not have the same cause.
  bool is_distinctive = true;
  std::string example;  ///< The line that has the change, as the checks have it, or else as the output has.
  std::string found;    ///< The line as the output has it.

  /// Equal for changes that differ only in their example.
  [[nodiscard]] std::string key() const;
};

/// One for each place in the line that differs, or one for the whole line.
[[nodiscard]] std::vector<Change> changes_of(const semantics::Source& input, const oracle::Edit& edit);

/// `text` with `N` for each number and `%x` for each name.
[[nodiscard]] std::string generalised(std::string_view text);

}  // namespace checks::accept
