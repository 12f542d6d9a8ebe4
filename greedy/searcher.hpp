// Searches for one directive at a time, and keeps the variables' values from one search to the next.
#pragma once

#include <vector>

#include "greedy/trace.hpp"
#include "semantics/check_file.hpp"
#include "semantics/search/matcher.hpp"
#include "semantics/substitution.hpp"

namespace greedy {

/// One search of Algorithm 12.4.4: substitute, take the first match, and bind its captures.
class Searcher {
 public:
  Searcher(const semantics::CheckFile& file, std::string_view input, semantics::Deadline deadline,
           semantics::Bindings values)
      : file_(file), input_(input), deadline_(deadline), matcher_(input, deadline), bindings_(std::move(values)) {}

  /// The result is valid until the next search. As in FileCheck, every match binds its captures, even a NOT's match or
  /// a DAG match that is then discarded.
  Step& search(semantics::DirectiveId id, semantics::Span range);

  [[nodiscard]] semantics::Bindings& bindings() { return bindings_; }

 private:
  const semantics::CheckFile& file_;
  std::string_view input_;
  semantics::Deadline deadline_;
  semantics::Matcher matcher_;
  semantics::Bindings bindings_;
  semantics::Substitution substitution_;
  std::vector<semantics::Operand> operands_;
  Step step_;
};

}  // namespace greedy
