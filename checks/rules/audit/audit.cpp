#include "checks/rules/audit/audit.hpp"

#include <algorithm>

namespace checks::rules {

std::vector<Finding> audit(PassingCall& call) {
  using Finder = void (*)(PassingCall&, std::vector<Finding>&);
  constexpr std::array<std::pair<Rule, Finder>, 8> finders{{{Rule::DagOrder, find_dag_orders},
                                                            {Rule::AmbiguousLabel, find_ambiguous_labels},
                                                            {Rule::NotRange, find_not_ranges},
                                                            {Rule::Environment, find_environments},
                                                            {Rule::MidToken, find_mid_tokens},
                                                            {Rule::MatchesItself, find_self_matches},
                                                            {Rule::OtherFunction, find_other_functions},
                                                            {Rule::UncheckedFunction, find_unchecked_functions}}};
  std::vector<Finding> findings;
  for (const auto& [rule, find] : finders) {
    call.start_rule();
    if (call.selection.wants(rule)) find(call, findings);
  }
  std::erase_if(findings, [&](const Finding& finding) { return !call.selection.wants(finding.rule, finding.is_weak); });
  return findings;
}

Woken wake(const std::vector<const Mend*>& mends, const semantics::Source& saved_checks, semantics::Options options,
           const semantics::Source& input, semantics::Deadline deadline) {
  std::vector<semantics::Splice> splices;
  for (const Mend* mend : mends) {
    if (!mend->probe.empty()) {
      options.check_prefixes = options.implicit_nots = {};
      const Draft probe{{saved_checks.name(), mend->probe}, options};
      const oracle::Verdict verdict =
          probe.is_valid() ? oracle::find_pitfall(probe.file(), input, deadline).verdict : oracle::Verdict::Unknown;
      if (verdict == oracle::Verdict::Unknown) return Woken::Untried;
      return verdict == oracle::Verdict::Mismatch ? Woken::Fails : Woken::Passes;
    }
    splices.insert(splices.end(), mend->splices.begin(), mend->splices.end());
    if (!mend->implicit_not.empty()) options.implicit_nots.push_back(mend->implicit_not);
    if (!mend->prefix.empty() && options.check_prefixes.empty()) options.check_prefixes = {"CHECK"};
    if (!mend->prefix.empty()) options.check_prefixes.push_back(mend->prefix);
  }
  if (judge_prefixes(options)) return Woken::Untried;
  const Draft mended{{saved_checks.name(), semantics::spliced(saved_checks.text(), std::move(splices))}, options};
  return mended.passes(input.text(), semantics::with_grace(deadline)) ? Woken::Passes : Woken::Fails;
}

}  // namespace checks::rules
