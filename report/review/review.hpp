// What `accept` and `review` say of hunks and causes.
#pragma once

#include "checks/accept/accept.hpp"
#include "report/json_parts.hpp"

namespace report {

/// A sentence for each way in which the hunks give something up, with the lines. Empty if they do not.
[[nodiscard]] std::string describe_concessions(std::span<const checks::accept::Hunk> hunks);

namespace json {
[[nodiscard]] Json concessions_of(std::span<const checks::accept::Hunk> hunks);
}

}  // namespace report
