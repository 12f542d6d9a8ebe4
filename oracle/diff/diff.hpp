// The fewest edits of the input's lines after which the checks hold.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "oracle/diff/word_diff.hpp"
#include "semantics/check_file.hpp"
#include "solver/solver.hpp"

namespace oracle {

struct Edit {
  enum class Op : std::uint8_t {
    Changed,    ///< The line is there, but differs.
    Missing,    ///< There is no line for the directive.
    Extra,      ///< The line breaks a run of NEXTs.
    Forbidden,  ///< The line holds a match of a NOT.
  };

  Op op = Op::Changed;
  /// The one that the edit is for, and then any SAMEs that need the same line edited.
  std::vector<semantics::DirectiveId> directives;
  semantics::Line line;    ///< Missing: the line that it belongs after, or 0.
  std::size_t copies = 1;  ///< Missing: how many rounds of a COUNT lack this line.
  /// What the line must become; nothing if it must go. Canonical, and without its LF.
  std::optional<std::string> text;
  std::string expected;  ///< The same for people: a regex that the input does not fill stays as it is written.
  std::optional<semantics::Line> elsewhere;  ///< Missing: a line nearby that has this text and meets no check.
  WordDiff words;                            ///< Changed: against `expected`. Forbidden: the matches.
};

struct Diff {
  std::vector<Edit> edits;                                                  ///< In input order.
  std::vector<std::pair<semantics::Line, semantics::DirectiveId>> matched;  ///< The lines that meet a check, in order.
  bool smallest = true;                                                     ///< False if a bound cut the search short.
  bool complete = true;  ///< The edits were applied, and the checks then held.

  [[nodiscard]] std::size_t size() const;
};

[[nodiscard]] std::string_view name_of(Edit::Op op);

/// Every line of the result ends in an LF.
[[nodiscard]] std::string apply_edits(const semantics::Source& input, const Diff& diff);

/// `solution` must be Impossible. It says where to look.
[[nodiscard]] Diff find_diff(const semantics::CheckFile& file, const semantics::Source& input,
                             const solver::Solution& solution, semantics::Deadline deadline);

}  // namespace oracle
