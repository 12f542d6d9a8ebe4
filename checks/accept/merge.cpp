#include "checks/accept/merge.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "checks/accept/trial.hpp"
#include "checks/edit/comments.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::accept {
namespace {

using Calls = std::set<std::size_t>;
using Spot = std::pair<Line, Amendment::Place>;

/// Calls that want the same checks at one spot.
struct Party {
  std::vector<Check> checks;
  Calls calls;
};

class Merger {
 public:
  explicit Merger(const std::vector<PlannedCall>& calls) : calls_(calls) {
    for (std::size_t call = 0; call < calls.size(); ++call) {
      directives_.push_back(directives_by_line(calls[call].draft.file()));
      for (const std::string_view prefix : semantics::parse::check_prefixes(calls[call].draft.file().options))
        readers_[std::string{prefix}].insert(call);
      for (const PlannedAmendment& planned : calls[call].plan.amendments)
        wanted_[{planned.amendment.line, planned.amendment.place}].emplace(call, &planned);
    }
  }

  Merged merge() && {
    const bool keeps_line_numbers = counts_lines(calls_.front().draft.saved().text());
    boost::disjoint_sets_with_storage<> groups{wanted_.size()};
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> first_spots;
    std::size_t index = 0;
    for (const auto& [spot, wishes] : wanted_) {
      for (const auto& [call, planned] : wishes)
        groups.union_set(index, first_spots.try_emplace({call, planned->group}, index).first->second);
      ++index;
    }
    std::map<std::size_t, std::size_t> hunk_of_group;
    index = 0;
    for (const auto& [spot, wishes] : wanted_) {
      const auto [place, is_new] = hunk_of_group.try_emplace(groups.find_set(index++), merged_.hunks.size());
      if (is_new) merged_.hunks.push_back({.line = spot.first});
      Hunk& hunk = merged_.hunks[place->second];
      const std::size_t first = wishes.begin()->first;
      const semantics::Directive& directive = *directives_[first].at(spot.first);
      const Amendment amendment{spot.first, spot.second, checks_at(spot)};
      std::ranges::move(splices_for(calls_[first].draft, directive, amendment, keeps_line_numbers),
                        std::back_inserter(hunk.splices));
      if (spot.second == Amendment::Place::Instead) hunk.replaced.insert(spot.first);
      hunk.prefixes.emplace(directive.prefix);
      for (const auto& [call, planned] : wishes) {
        std::ranges::copy(planned->changes, std::back_inserter(hunk.changes));
        hunk.concessions.insert(planned->concessions.begin(), planned->concessions.end());
      }
    }
    return std::move(merged_);
  }

 private:
  /// The calls that read the line of a spot, sorted by what they want there. Those that want a change come first.
  [[nodiscard]] std::vector<Party> parties_at(const Spot& spot) const {
    std::vector<Party> parties;
    const auto join = [&](std::size_t call, const std::vector<Check>& checks) {
      const auto party = std::ranges::find_if(
          parties, [&](const Party& each) { return std::ranges::equal(each.checks, checks, &Check::means_the_same); });
      (party != parties.end() ? *party : parties.emplace_back(Party{checks, {}})).calls.insert(call);
    };
    const auto& wishes = wanted_.at(spot);
    for (const auto& [call, planned] : wishes) join(call, planned->amendment.checks);
    for (std::size_t call = 0; call < calls_.size(); ++call) {
      const auto directive = directives_[call].find(spot.first);
      if (wishes.contains(call) || directive == directives_[call].end()) continue;
      join(call, spot.second == Amendment::Place::Instead
                     ? std::vector{check_of(calls_[call].draft, *directive->second)}
                     : std::vector<Check>{});
    }
    return parties;
  }

  /// Prefixes that are read by each of `calls` exactly once, and by no other call.
  [[nodiscard]] std::optional<std::vector<std::string>> prefixes_for(Calls calls, const std::string& preferred) const {
    if (readers_.at(preferred) == calls) return std::vector{preferred};
    std::vector<std::string> prefixes;
    while (!calls.empty()) {
      auto best = readers_.end();
      for (auto each = readers_.begin(); each != readers_.end(); ++each) {
        if (std::ranges::includes(calls, each->second) &&
            (best == readers_.end() || each->second.size() > best->second.size()))
          best = each;
      }
      if (best == readers_.end()) return std::nullopt;
      prefixes.push_back(best->first);
      for (const std::size_t call : best->second) calls.erase(call);
    }
    return prefixes;
  }

  std::vector<Check> checks_at(const Spot& spot) {
    const std::vector<Party> parties = parties_at(spot);
    std::vector<Check> checks;
    for (const Party& party : parties) {
      for (Check check : party.checks) {
        const auto prefixes = prefixes_for(party.calls, check.prefix);
        if (!prefixes) {
          if (!merged_.disputed) merged_.disputed = spot.first;
          return parties.front().checks;
        }
        for (const std::string& prefix : *prefixes) {
          check.prefix = prefix;
          checks.push_back(check);
        }
      }
    }
    return checks;
  }

  const std::vector<PlannedCall>& calls_;
  std::vector<std::map<Line, const semantics::Directive*>> directives_;  ///< For each call.
  std::map<std::string, Calls> readers_;                                 ///< For each prefix.
  std::map<Spot, std::map<std::size_t, const PlannedAmendment*>> wanted_;
  Merged merged_;
};

}  // namespace

Merged merge(const std::vector<PlannedCall>& calls) { return Merger{calls}.merge(); }

}  // namespace checks::accept
