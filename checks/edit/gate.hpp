// The gate that every rewrite of a test file passes. `suite::write_checks` takes only an ApprovedText, and only the
// gate can make one, so no command can write checks that have not been tried.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "checks/edit/readers.hpp"
#include "checks/strength/witness.hpp"
#include "checks/user_error.hpp"
#include "semantics/deadline.hpp"

namespace checks {

struct Rewrite {
  const semantics::Source& before;
  semantics::Source after;
  std::vector<Reader> calls;          ///< The calls that were seen. The gate finds the file's other readers itself.
  std::span<const Reader> elsewhere;  ///< The RUN lines of other tests that name the file.
  /// The lines of `before` whose checks the user has agreed to give up. If there are any, every other check must stay
  /// word for word. If there are none, checks may be reworded, but their number may not fall.
  std::set<semantics::Line> replaced;
  /// The lines of `after` whose checks already failed, and which the rewrite does not touch. The gate does not run
  /// them.
  std::set<semantics::Line> excused;
  semantics::Deadline deadline = semantics::no_deadline;
  /// If the user has accepted only some edits, the text with all of them. The calls must pass on this, and `after` need
  /// only be a file that FileCheck can run.
  std::optional<semantics::Source> completed;
  /// The user has been shown the witnesses for these old checks (Witness::check), and has agreed or is yet to decide.
  std::set<semantics::Line> given_up;
};

struct Objection {
  enum class Kind : std::uint8_t {
    Refused,         ///< FileCheck would refuse the file, or meet an undefined variable in a new check.
    Fails,           ///< FileCheck would fail on the reader's output.
    SkipsOutput,     ///< A line in `must_match` has no check. `line` then refers to the output.
    LosesCheck,      ///< A check would be lost. `line` then refers to the old text.
    ConflictMarker,  ///< A merge has left the file unfinished. `line` refers to the old text.
    Encoding,        ///< A new line is not in the file's encoding.
    Weaker,          ///< There is a witness. `line` refers to the old text.
  };

  Kind kind;
  std::size_t call = 0;
  semantics::Line line;  ///< 0 for an implicit NOT, or a fault in a flag.
  std::string detail;    ///< Refused: FileCheck's message. Otherwise the check.

  /// In words that suit any command.
  [[nodiscard]] UserError error() const;
};

class ApprovedText {
 public:
  [[nodiscard]] const std::string& before() const { return before_; }
  [[nodiscard]] const std::string& after() const { return after_; }
  /// The RUN lines that read an edited check, and whose output the gate did not have. Only the user can answer for
  /// them.
  [[nodiscard]] const std::set<RunLine>& untried() const { return untried_; }

 private:
  ApprovedText(std::string_view before, std::string_view after, std::set<RunLine> untried)
      : before_(before), after_(after), untried_(std::move(untried)) {}
  friend std::variant<ApprovedText, Objection> pass_gate(const Rewrite& rewrite);

  std::string before_;
  std::string after_;
  std::set<RunLine> untried_;
};

/// Approves a rewrite if, under each reader, the new text parses, passes on the call's output where there is one,
/// loses no check except those in `replaced`, and is no weaker except at those in `given_up`. Throws LimitReached.
[[nodiscard]] std::variant<ApprovedText, Objection> pass_gate(const Rewrite& rewrite);

/// The witnesses that the rewrite is weaker, for each call that has an old output. The new text must pass on the calls.
/// Throws LimitReached.
[[nodiscard]] std::vector<Witness> witnesses_against(const Rewrite& rewrite);

/// The objection that any rewrite of `file` would meet, if there is one.
[[nodiscard]] std::optional<Objection> objection_to_file(const semantics::Source& file);

/// The text with the checks on `lines` turned into blanks, so that every other byte keeps its place.
[[nodiscard]] semantics::Source without_checks(const semantics::Source& text, const std::vector<Reader>& calls,
                                               const std::set<semantics::Line>& lines);

}  // namespace checks
