#include "oracle/function_scope.hpp"

namespace oracle {

using semantics::Span;

semantics::Table<semantics::DirectiveId, const outputs::FunctionExtent*> checked_functions(
    const semantics::CheckFile& file, const outputs::FunctionMap& functions, const semantics::Assignment& matches) {
  semantics::Table<semantics::DirectiveId, const outputs::FunctionExtent*> subjects;
  const outputs::FunctionExtent* subject = nullptr;
  for (const semantics::DirectiveId id : file.directives.ids()) {
    const bool is_label = file.directives[id].kind == semantics::Kind::Label;
    if (is_label) subject = matches[id].empty() ? nullptr : functions.holding(matches[id].front().span.begin);
    for (const semantics::Match& match : matches[id]) {
      if (const outputs::FunctionExtent* introduced = functions.introduced_by(match.span)) subject = introduced;
    }
    subjects.add(subject);
  }
  return subjects;
}

bool strays_from(const outputs::FunctionExtent* subject, const outputs::FunctionMap& functions, Span match) {
  const outputs::FunctionExtent* holder = functions.holding(match.begin);
  return subject != nullptr && holder != nullptr && holder != subject && functions.introduced_by(match) == nullptr;
}

}  // namespace oracle
