#include "suite/lint/mend_gate.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "oracle/draft.hpp"

namespace suite::lint {
namespace {

using semantics::Line;

/// The sure mends, by line. Only the first of each line is made at a time, since two could overlap.
using Mends = std::multimap<Line, Finding*>;

struct Objection {
  Line line;
  std::string reason;
};

/// Without what only lit can fill in, and without the demand that each prefix is used, which a suite may lift.
semantics::Options as_far_as_known(semantics::Options options) {
  const auto has_substitution = [](const std::string& word) { return word.find_first_of("%$") != std::string::npos; };
  std::erase_if(options.implicit_nots, has_substitution);
  for (std::string& define : options.defines) {
    if (has_substitution(define.substr(define.find('=') + 1))) define = define.substr(0, define.find('=')) + "=1";
  }
  options.allow_unused_prefixes = true;
  return options;
}

std::optional<Objection> undefined_use(const semantics::CheckFile& file, const Mends& mends) {
  std::set<semantics::VariableId> defined{semantics::line_variable};
  for (const semantics::Directive& directive : file.directives) {
    for (const semantics::Piece& piece : directive.pattern.pieces) {
      for (const semantics::VariableId variable : variables_read(piece)) {
        if (mends.contains(directive.line) && !defined.contains(variable) && file.defines().find(variable) == nullptr)
          return Objection{directive.line, "undefined variable: " + std::string{file.variables()[variable].name}};
      }
      if (piece.defines) defined.insert(piece.variable);
    }
  }
  return std::nullopt;
}

std::optional<Objection> first_objection(const TestFile& test, const Mends& mends) {
  std::vector<oracle::Splice> splices;
  for (auto mend = mends.begin(); mend != mends.end(); mend = mends.upper_bound(mend->first))
    std::ranges::copy(mend->second->mend.splices, std::back_inserter(splices));
  const semantics::Source mended{"", oracle::spliced(test.text, std::move(splices))};
  for (const semantics::Options& call : test.calls) {
    if (judge_prefixes(call)) continue;
    const oracle::Draft draft{mended, as_far_as_known(call)};
    const semantics::Source& source = draft.file().source();
    if (draft.is_valid()) {
      if (auto objection = test.knows_all_prefixes ? undefined_use(draft.file(), mends) : std::nullopt)
        return objection;
    } else if (const semantics::Fault& fault = draft.parsed().faults.back(); source.holds(fault.at)) {
      return Objection{source.line_of(source.span_of(fault.at).begin), fault.message};
    }
  }
  return std::nullopt;
}

}  // namespace

void withdraw_harmful_mends(const TestFile& test, std::vector<Finding>& findings) {
  Mends mends;
  for (Finding& finding : findings) {
    if (finding.mend.is_sure) mends.emplace(finding.line, &finding);
  }
  while (!mends.empty()) {
    const std::optional<Objection> objection = first_objection(test, mends);
    if (!objection) return;
    // If the fault is on another line, there is no telling which mend is safe.
    const bool is_own = mends.contains(objection->line);
    const auto [first, last] = is_own ? mends.equal_range(objection->line) : std::pair{mends.begin(), mends.end()};
    for (auto mend = first; mend != last; ++mend) {
      mend->second->mend.is_sure = false;
      mend->second->message += " `lint --fix` leaves it, since FileCheck would then stop at " +
                               (is_own ? "this line" : "line " + std::to_string(objection->line.value())) + ": " +
                               objection->reason + ".";
    }
    mends.erase(first, last);
  }
}

}  // namespace suite::lint
