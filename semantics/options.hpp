// The FileCheck flags that bear on the verdict.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "semantics/source.hpp"

namespace semantics {

/// FileCheck 23 accepts a few things that 22 refuses. Only the drop-in refuses them by default.
enum class Release : std::uint8_t { Llvm22, Llvm23 };

struct Options {
  std::vector<std::string> check_prefixes;    ///< If empty, the prefix is CHECK.
  std::vector<std::string> comment_prefixes;  ///< If empty, they are COM and RUN.
  std::vector<std::string> implicit_nots;
  std::vector<std::string> defines;  ///< `NAME=text` or `#NAME=expression`.
  bool strict_whitespace = false;
  bool match_full_lines = false;
  bool ignore_case = false;
  bool enable_var_scope = false;
  bool allow_dag_overlap = false;
  bool allow_unused_prefixes = false;
  Release release = Release::Llvm23;

  [[nodiscard]] Blanks blanks() const { return strict_whitespace ? Blanks::Keep : Blanks::Fold; }
};

}  // namespace semantics
