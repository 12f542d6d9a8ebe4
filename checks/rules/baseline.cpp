#include "checks/rules/baseline.hpp"

#include <set>

#include "semantics/printable.hpp"

namespace checks::rules {
namespace {

std::string folded(std::string_view line) {
  semantics::consume(line, semantics::byte_order_mark);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return semantics::printable(semantics::canonical(std::string{semantics::trim(line)}, semantics::Blanks::Fold));
}

}  // namespace

Fingerprint fingerprint_of(const QuotedFinding& each) {
  const std::string rule{facts_of(each.finding.rule).id};
  // These are about many lines, and are only shown at the first.
  const std::size_t checks = 1 + each.finding.covered_lines.size();
  if (each.finding.rule == Rule::UnusedPrefix) return {rule, each.finding.mend.prefix, "", checks};
  if (each.finding.rule == Rule::NoFileCheck || each.finding.rule == Rule::UncollectedTest)
    return {rule, "", "", checks};
  return {rule, folded(each.line), folded(each.line_above)};
}

std::size_t drop_known(std::vector<QuotedFinding>& findings, const std::vector<Fingerprint>& known) {
  std::multiset<Fingerprint> left{known.begin(), known.end()};
  for (const bool needs_same_place : {true, false}) {
    std::erase_if(findings, [&](const QuotedFinding& each) {
      Fingerprint own = fingerprint_of(each);
      if (!needs_same_place) own.after.clear();
      const auto found = left.lower_bound(own);
      if (found == left.end() || found->rule != own.rule || found->text != own.text ||
          (needs_same_place && found->after != own.after))
        return false;
      left.erase(found);
      return true;
    });
  }
  return known.size() - left.size();
}

}  // namespace checks::rules
