// The diff of a mismatch: the likeliest alignment of how the output came to differ from what the checks expect.
//
// The checks and the input are cut into functions (sections.hpp). In each that fails, rows are paired with lines in
// order (search.hpp), and then lines that changed places are looked for (moves.hpp). edits.hpp puts the result in terms
// of lines.
#pragma once

#include "oracle/diff/word_alignment.hpp"
#include "oracle/diff/word_contrast.hpp"
#include "semantics/check_file.hpp"
#include "solver/solver.hpp"

namespace oracle {

/// A variable and its value.
struct Value {
  std::string_view name;
  std::string text;
};

struct Edit {
  enum class Op : std::uint8_t {
    Changed,    ///< The line is there, but differs.
    Missing,    ///< There is no line for the directive.
    Extra,      ///< The line breaks a run of NEXTs.
    Forbidden,  ///< The line holds a match of a NOT.
    Moved,      ///< The line is there, but out of order. It may differ too.
  };

  Op op = Op::Changed;
  std::vector<semantics::DirectiveId> directives;  ///< Those that the line fails. Extra: the one after it.
  semantics::Line line;                            ///< Missing: the line that it belongs after, or 0.
  semantics::Line after;                           ///< Moved: the line that it belongs after, or 0.
  /// Moved: if it has moved down, a line that it belongs before.
  std::optional<semantics::Line> before;
  /// Moved: if a whole section has moved with its label, the last line of it.
  std::optional<semantics::Line> last;
  std::size_t copies = 1;  ///< Missing: how many rounds of a COUNT lack this line.
  /// What the line must become for the checks to hold; nothing if it must go. It may hold made-up text, and so is not
  /// for showing. It is canonical, and has no final LF.
  std::optional<std::string> text;
  std::string expected;  ///< The check's own words, with the known values filled in.
  std::string regex;     ///< If the line is there and differs: what the checks match, with the known values filled in.
  bool lacks_variable_text = false;  ///< Such a line has nothing for one of their regexes or variables.
  std::vector<WordChange> words;     ///< Where `expected` and the line differ. Forbidden: the matches.
  /// Missing: the variables that it defines, with the values that the lines that use them have instead.
  std::vector<Value> replaced_by;
  /// Missing or Changed: lines that no check matches, and that may be what the check's line has become.
  std::vector<semantics::Line> similar;
  /// The function that the line is in, unless the label above its check names that function.
  std::string other_function;
  std::string function;                   ///< Missing: if this one edit stands for a whole function, its name.
  std::vector<semantics::Line> mentions;  ///< The lines that still have that name.
};

struct Diff {
  std::vector<Edit> edits;                                                  ///< In input order.
  std::vector<std::pair<semantics::Line, semantics::DirectiveId>> matched;  ///< The lines that have a check, in order.
  bool exhaustive = true;                                                   ///< False if a limit cut the search short.
  bool complete = true;  ///< The edits were applied, and the checks then held.

  [[nodiscard]] std::size_t size() const;
};

[[nodiscard]] std::string_view name_of(Edit::Op op);

/// What an output was like while its checks held.
struct OldOutput {
  semantics::Source text;  ///< Canonical. Every line ends in an LF.
  /// For each of its lines, the line of the new output that it has become.
  semantics::Table<semantics::Line, std::optional<semantics::Line>> successors;
  bool is_wrong = true;  ///< New checks should no longer pass on it.
};

/// The output that results from undoing the diff.
[[nodiscard]] OldOutput undone(const semantics::Source& input, const Diff& diff, semantics::Blanks blanks);

/// Where `solution` has a match for every directive of a function, those matches are taken as they are.
[[nodiscard]] Diff find_diff(const semantics::CheckFile& file, const semantics::Source& input,
                             const solver::Solution& solution, semantics::Deadline deadline);

}  // namespace oracle
