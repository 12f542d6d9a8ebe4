// FileCheck's regexes are POSIX ones, in which `\d` is just the letter `d`. This translates what the author meant.
#pragma once

#include <string>
#include <string_view>

namespace checks {

/// Replaces each Perl escape that has a POSIX equivalent, so that `\d+` becomes `[0-9]+`. Other escapes stay.
[[nodiscard]] std::string with_posix_classes(std::string_view regex);

}  // namespace checks
