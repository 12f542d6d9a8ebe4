// Strengthens the new checks for as long as there is a witness that they are weaker than the old ones.
#pragma once

#include "checks/accept/trial.hpp"

namespace checks::accept {

/// A check with a witness takes in more of its line, loses a wildcard, or is anchored. If none of that helps, it stays
/// as it was, and the gate will report the witness. Throws UserError and LimitReached.
[[nodiscard]] Tried climb(const Evidence& evidence, const Habits& habits, const oracle::OldOutput& old_output,
                          Items items);

}  // namespace checks::accept
