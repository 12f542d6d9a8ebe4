// The solver's referee: Definition 12.4.3 by trying everything. It has its own naive matcher, and no shortcuts.
#pragma once

#include <set>
#include <string_view>

#include "semantics/check_file.hpp"

namespace tests {

/// Whether an assignment exists once the `relaxed` directives are set aside. Written back-references are not supported.
[[nodiscard]] bool brute_force(const semantics::CheckFile& file, std::string_view input,
                               const std::set<semantics::DirectiveId>& relaxed = {});

}  // namespace tests
