// Words for a witness that an edit is weaker.
#pragma once

#include "checks/strength/witness.hpp"
#include "report/json_parts.hpp"

namespace report {

/// A line of output in backquotes, printable and not too long.
[[nodiscard]] std::string quoted_line(std::string_view line);

/// One sentence.
[[nodiscard]] std::string describe(const checks::Witness& witness);

namespace json {
[[nodiscard]] Json witness_of(const checks::Witness& witness);
}  // namespace json

}  // namespace report
