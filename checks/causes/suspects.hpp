// What is left of a change that no template accounts for, and whether that looks like a bug.
#pragma once

#include "checks/causes/learn.hpp"

namespace checks::causes {

/// The words that differ, place by place, or the gist of lines that come and go.
[[nodiscard]] std::vector<Gist> remainders_of(const Change& change, const Account& account);

struct Suspicion {
  /// From the strongest to the weakest.
  enum class Kind : std::uint8_t {
    Exception,  ///< A template accounts for all of the line but this.
    ViolatedNot,
    LostEffect,
    Folded,  ///< The function now returns a constant.
    StoppedFolding,
    Swapped,
    OtherConstant,
    OtherWord,  ///< One word differs, such as an opcode, a predicate or an operand.
  };

  Kind kind;
  std::string was;  ///< The words in question.
  std::string is;
};

[[nodiscard]] std::optional<Suspicion> suspicion_of(const Change& change, const Account& account);

}  // namespace checks::causes
