// The edits of a diff, taken together into changes that can be compared across tests. What merely follows from a change
// belongs to it: uses that take another value, and names that are renumbered.
#pragma once

#include <memory>

#include "oracle/diff/diff.hpp"
#include "outputs/reading.hpp"

namespace checks::causes {

/// A change or a template, in the parts from which a sentence is made.
struct Gist {
  enum class Remark : std::uint8_t {
    None,
    Unused,   ///< No check reads the value that is gone.
    Rewired,  ///< See `rewired`.
    // Each of these says all that there is to say, whatever the lines are.
    Dead,         ///< Lines that only computed values without a use are gone.
    Repeated,     ///< The lines that are gone computed a value again, and its uses take the first.
    Unreachable,  ///< Blocks behind a branch that is never taken are gone.
    PureMove,     ///< A line has moved that neither reads nor writes memory.
    PhiOrder,
    Renumbered,
  };

  oracle::Edit::Op op = oracle::Edit::Op::Changed;
  std::string operation;  ///< What the line does, if that matters.
  std::string before;     ///< Words or lines. Holes are written as `<A>`.
  std::string after;
  Remark remark = Remark::None;
  std::vector<std::pair<std::string, std::string>> rewired;  ///< The uses of the first value take the second.

  auto operator<=>(const Gist&) const = default;
};

struct Change {
  /// The lines as they were, with made-up text where the checks do not tell, and as they are. Either may be empty.
  std::string was;
  std::string is;
  /// Not empty if it is one line in other words, for which a template is yet to be found. It is the old check.
  std::string regex;
  bool is_made_up = false;            ///< Some of the words in which such a line differs are.
  bool loses_words_for_good = false;  ///< The output has none of the words that such a line has lost.
  /// For any other change, what it is. If it `is_template`, the same may be said of changes in other tests.
  Gist gist;
  bool is_template = false;
  std::string function;
  semantics::Line check_line;
};

using ChangePtr = std::shared_ptr<const Change>;

/// For each edit, the changes that it has a part in.
[[nodiscard]] std::vector<std::vector<ChangePtr>> changes_of(const semantics::CheckFile& file,
                                                             const semantics::Source& input,
                                                             const outputs::Reading& reading, const oracle::Diff& diff);

}  // namespace checks::causes
