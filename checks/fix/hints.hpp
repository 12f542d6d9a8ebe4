// Hints for a mismatch: simple changes, such as --ignore-case or CHECK-DAG, with which the test would pass. Each is
// tried and reported, but never applied, since it may be the output that is wrong.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "checks/edit/draft.hpp"
#include "oracle/diff/confusables.hpp"
#include "oracle/explain.hpp"

namespace checks {

struct Hint {
  enum class Kind : std::uint8_t {
    Lookalikes,
    IgnoreCase,
    PosixClass,
    Literal,
    AnyOrder,
    AnyLine,
    PartOfLine,
    LooseBlanks,
    ValueNames,
    EndOfFunction,
    SameEndsGroup,
  };

  Kind kind;
  std::vector<semantics::Line> lines;  ///< The lines of the directives that change.
  std::vector<std::string> examples;   ///< The first few changes.
  bool is_within_line = false;         ///< AnyOrder: it is SAMEs that have changed places.
};

/// A character that causes a mismatch and is hard to see, such as a no-break space or a curly quote.
struct Invisible {
  oracle::Confusable confusable;
  bool in_checks = false;
  semantics::Line line;
};

struct Advice {
  std::vector<Hint> hints;
  std::vector<Invisible> invisibles;
};

[[nodiscard]] std::string_view name_of(Hint::Kind kind);

/// `saved_input` is the input before it was made canonical.
[[nodiscard]] Advice advise(const Draft& draft, const semantics::Source& saved_input, const semantics::Source& input,
                            const oracle::Explanation& explanation,
                            semantics::Deadline deadline = semantics::no_deadline);

}  // namespace checks
