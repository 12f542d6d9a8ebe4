// Most edits only follow the output. These give up something that the test was written for, so the user must agree to
// each.
#pragma once

#include <cstdint>

namespace checks::accept {

enum class Concession : std::uint8_t {
  AllowsForbidden,  ///< The output has text that a NOT forbids.
  DeletesNot,       ///< A NOT goes, because it is violated or its variable is gone.
  DeletesFunction,  ///< The output no longer defines a function that has checks.
  DeletesCheck,     ///< A hand-written check goes, and nothing takes its place.
  LoosensNext,      ///< A line has left its run of NEXTs, so its check becomes a plain one.
  UnlikeLine,       ///< A hand-written check gets a line that may have been there all along.
  Weaker,           ///< There is a witness, and none of the above explains it.
  UntriedReader,    ///< A RUN line that could not be run reads the check too.
};

}  // namespace checks::accept
