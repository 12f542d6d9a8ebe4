// Works out which function of the compiler's output each check is about, so that a match in another function can be
// detected.
#pragma once

#include "outputs/function_map.hpp"
#include "semantics/assignment.hpp"
#include "semantics/check_file.hpp"

namespace oracle {

/// For each directive, the function that the nearest label above it names, or null. A plain check of a signature,
/// such as `CHECK: define void @f(`, serves as a label here.
[[nodiscard]] semantics::Table<semantics::DirectiveId, const outputs::FunctionExtent*> checked_functions(
    const semantics::CheckFile& file, const outputs::FunctionMap& functions, const semantics::Assignment& matches);

/// Whether a match lies in a function other than the one that its check is about. Text between functions, such as
/// metadata, may be checked under any label.
[[nodiscard]] bool strays_from(const outputs::FunctionExtent* subject, const outputs::FunctionMap& functions,
                               semantics::Span match);

}  // namespace oracle
