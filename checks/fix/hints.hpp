// One plain change that would make a mismatch pass. It is tried, and reported, but never made: the output may be wrong.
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
    LooseBlanks
  };

  Kind kind;
  std::vector<semantics::Line> lines;  ///< Of the directives that change.
  std::vector<std::string> examples;   ///< The first few of them, rewritten.
};

/// A difference that cannot be seen.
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
