#pragma once

#include <string>
#include <string_view>

namespace checks {

/// The regex with Perl's escapes as POSIX has them, where it can.
[[nodiscard]] std::string with_posix_classes(std::string_view regex);

}  // namespace checks
