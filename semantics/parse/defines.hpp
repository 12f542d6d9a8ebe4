#pragma once

#include <string>
#include <vector>

#include "semantics/parse/scope.hpp"

namespace semantics::parse {

/// Binds each `-D` option in the storage's defines. Throws one SyntaxError with the faults of all of them.
void parse_defines(const std::vector<std::string>& defines, Scope& scope);

}  // namespace semantics::parse
