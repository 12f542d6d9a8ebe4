// The diff of a mismatch: the likeliest alignment of how the output came to differ from what the checks expect.
//
// The checks and the input are cut into functions (sections.hpp). In each that fails, rows are paired with lines in
// order (search.hpp), and then lines that changed places are looked for (moves.hpp). edits.hpp puts the result in terms
// of lines. With only the checks to go by, that is a guess. An old output on which they pass gives the pairing fixed
// points (fixed_points.hpp), and the edits their true old lines (old_lines.hpp).
#pragma once

#include <map>
#include <memory>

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

/// A line of an old output that was given.
struct OldLine {
  semantics::Line line;
  std::string text;
  std::string in_new_names;       ///< The same, as it would be if only the names had changed.
  std::vector<WordChange> words;  ///< Where it differs from the line that it has become, other than by renumbering.
};

/// A difference between the two outputs that no check minds.
struct UncheckedChange {
  semantics::Line line;  ///< If it is gone, the line that it came after, or 0.
  bool is_gone = false;
  std::optional<OldLine> old;  ///< Nothing if the line is new.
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
  std::optional<OldLine> old;             ///< The line on which the directives matched, if an old output was given.
};

/// What an output was like while its checks held.
struct OldOutput {
  semantics::Source text;  ///< Canonical.
  /// For each of its lines, the line of the new output that it has become.
  semantics::Table<semantics::Line, std::optional<semantics::Line>> successors;
  /// The lines that are gone or have changed so that a check fails, each with the names of the new output.
  std::map<semantics::Line, std::string> stale;
  bool is_wrong = true;  ///< New checks should no longer pass on it.
};

struct Diff {
  std::vector<Edit> edits;                                                  ///< In input order.
  std::vector<std::pair<semantics::Line, semantics::DirectiveId>> matched;  ///< The lines that have a check, in order.
  bool exhaustive = true;                                                   ///< False if a limit cut the search short.
  bool complete = true;                         ///< The edits were applied, and the checks then held.
  std::shared_ptr<const OldOutput> remembered;  ///< Null if no old output was given, so that the diff is a guess.
  std::vector<UncheckedChange> unchecked;       ///< In input order.

  [[nodiscard]] std::size_t size() const;
};

[[nodiscard]] std::string_view name_of(Edit::Op op);

/// The output that results from undoing the diff.
[[nodiscard]] OldOutput undone(const semantics::Source& input, const Diff& diff, semantics::Blanks blanks);

/// Where `solution` has a match for every directive of a function, those matches are taken as they are. If there is
/// an `old_input`, it is canonical and the checks pass on it.
[[nodiscard]] Diff find_diff(const semantics::CheckFile& file, const semantics::Source& input,
                             const solver::Solution& solution, semantics::Deadline deadline,
                             const semantics::Source* old_input = nullptr);

}  // namespace oracle
