// Parses the `-DNAME=text` and `-D#NAME=expression` options.
#pragma once

#include <string>
#include <vector>

#include "semantics/parse/scope.hpp"

namespace semantics::parse {

/// Binds each option's variable in Storage::defines. Throws one SyntaxError with the faults of all the options.
void parse_defines(const std::vector<std::string>& defines, Scope& scope);

}  // namespace semantics::parse
