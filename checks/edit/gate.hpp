// The gate that every rewrite of a test file passes. `suite::write_checks` takes only an ApprovedText, and only the
// gate can make one, so no command can write checks that have not been tried.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "semantics/deadline.hpp"
#include "semantics/options.hpp"
#include "semantics/source.hpp"

namespace checks {

/// A FileCheck call that reads the file.
struct GateCall {
  semantics::Options options;
  std::optional<std::string_view> output;   ///< The call's input, as the tool printed it, if it is available.
  bool knows_all_flags = true;              ///< If not, a variable may come from a -D that we cannot see.
  std::vector<semantics::Line> must_match;  ///< Lines of the output, on each of which some check must match.
};

struct Rewrite {
  const semantics::Source& before;
  semantics::Source after;
  std::vector<GateCall> calls;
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
};

struct Objection {
  enum class Kind : std::uint8_t {
    Refused,      ///< FileCheck would refuse the file, or meet an undefined variable in a new check.
    Fails,        ///< FileCheck would fail on the call's output.
    SkipsOutput,  ///< A line in `must_match` has no check. `line` then refers to the output.
    LosesCheck    ///< A check would be lost. `line` then refers to the old text.
  };

  Kind kind;
  std::size_t call = 0;
  semantics::Line line;  ///< 0 for an implicit NOT, or a fault in a flag.
  std::string detail;    ///< Refused: FileCheck's message. Otherwise the check.
};

class ApprovedText {
 public:
  [[nodiscard]] const std::string& before() const { return before_; }
  [[nodiscard]] const std::string& after() const { return after_; }

 private:
  ApprovedText(std::string_view before, std::string_view after) : before_(before), after_(after) {}
  friend std::variant<ApprovedText, Objection> pass_gate(const Rewrite& rewrite);

  std::string before_;
  std::string after_;
};

/// Approves a rewrite if, under each call, the new text parses, passes on the call's output where there is one, and
/// loses no check except those in `replaced`. Throws LimitReached.
[[nodiscard]] std::variant<ApprovedText, Objection> pass_gate(const Rewrite& rewrite);

/// The text with the checks on `lines` turned into blanks, so that every other byte keeps its place.
[[nodiscard]] semantics::Source without_checks(const semantics::Source& text, const std::vector<GateCall>& calls,
                                               const std::set<semantics::Line>& lines);

}  // namespace checks
