#include "checks/accept/merge.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "checks/accept/trial.hpp"
#include "checks/edit/comments.hpp"
#include "checks/edit/prefix_cover.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::accept {
namespace {

using Spot = std::pair<Line, Amendment::Place>;

/// Calls that want the same checks at one spot.
struct Variant {
  std::vector<Check> checks;
  CallSet calls;
};

class Merger {
 public:
  explicit Merger(const std::vector<PlannedCall>& calls) : calls_(calls) {
    std::vector<std::vector<std::string>> names;
    for (std::size_t call = 0; call < calls.size(); ++call) {
      directives_.push_back(directives_by_line(calls[call].draft.file()));
      const std::vector<std::string_view> own = semantics::parse::check_prefixes(calls[call].draft.file().options);
      names.emplace_back(own.begin(), own.end());
      for (const PlannedAmendment& planned : calls[call].plan.amendments)
        wanted_[{planned.amendment.line, planned.amendment.place}].emplace(call, &planned);
    }
    prefixes_ = prefixes_by_readers(names);
  }

  Merged merge() && {
    const bool keeps_line_numbers = counts_lines(calls_.front().draft.saved().text());
    boost::disjoint_sets_with_storage<> groups{wanted_.size()};
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> first_spots;
    std::size_t index = 0;
    for (const auto& [spot, amendments] : wanted_) {
      for (const auto& [call, planned] : amendments)
        groups.union_set(index, first_spots.try_emplace({call, planned->group}, index).first->second);
      ++index;
    }
    std::map<std::size_t, std::size_t> hunk_of_group;
    index = 0;
    for (const auto& [spot, amendments] : wanted_) {
      const auto [place, is_new] = hunk_of_group.try_emplace(groups.find_set(index++), merged_.hunks.size());
      if (is_new) merged_.hunks.push_back({.line = spot.first});
      Hunk& hunk = merged_.hunks[place->second];
      const std::size_t first = amendments.begin()->first;
      const semantics::Directive& directive = *directives_[first].at(spot.first);
      const Amendment amendment{spot.first, spot.second, checks_at(spot)};
      std::ranges::move(splices_for(calls_[first].draft, directive, amendment, keeps_line_numbers),
                        std::back_inserter(hunk.splices));
      if (spot.second == Amendment::Place::Instead) hunk.replaced.insert(spot.first);
      hunk.prefixes.emplace(directive.prefix);
      for (const auto& [call, planned] : amendments) {
        std::ranges::copy(planned->changes, std::back_inserter(hunk.changes));
        if (hunk.instead.empty()) hunk.instead = planned->instead;
        hunk.concessions.insert(planned->concessions.begin(), planned->concessions.end());
      }
    }
    return std::move(merged_);
  }

 private:
  /// The calls that read the line of a spot, sorted by what they want there. Those that want a change come first.
  [[nodiscard]] std::vector<Variant> variants_at(const Spot& spot) const {
    std::vector<Variant> variants;
    const auto join = [&](std::size_t call, const std::vector<Check>& checks) {
      const auto variant = std::ranges::find_if(variants, [&](const Variant& each) {
        return std::ranges::equal(each.checks, checks, &Check::means_the_same);
      });
      (variant != variants.end() ? *variant : variants.emplace_back(Variant{checks, {}})).calls.insert(call);
    };
    const auto& amendments = wanted_.at(spot);
    for (const auto& [call, planned] : amendments) join(call, planned->amendment.checks);
    for (std::size_t call = 0; call < calls_.size(); ++call) {
      const auto directive = directives_[call].find(spot.first);
      if (amendments.contains(call) || directive == directives_[call].end()) continue;
      join(call, spot.second == Amendment::Place::Instead
                     ? std::vector{check_of(calls_[call].draft, *directive->second)}
                     : std::vector<Check>{});
    }
    return variants;
  }

  [[nodiscard]] std::optional<std::vector<const ReadPrefix*>> prefixes_for(const CallSet& calls,
                                                                           const std::string& preferred) const {
    const auto own = std::ranges::find(prefixes_, preferred, &ReadPrefix::name);
    return own->readers == calls ? std::vector{&*own} : cover(prefixes_, calls);
  }

  std::vector<Check> checks_at(const Spot& spot) {
    const std::vector<Variant> variants = variants_at(spot);
    std::vector<Check> checks;
    for (const Variant& variant : variants) {
      for (Check check : variant.checks) {
        const auto prefixes = prefixes_for(variant.calls, check.prefix);
        if (!prefixes) {
          if (!merged_.disputed) merged_.disputed = spot.first;
          return variants.front().checks;
        }
        for (const ReadPrefix* prefix : *prefixes) {
          check.prefix = prefix->name;
          checks.push_back(check);
        }
      }
    }
    return checks;
  }

  const std::vector<PlannedCall>& calls_;
  std::vector<std::map<Line, const semantics::Directive*>> directives_;  ///< For each call.
  std::vector<ReadPrefix> prefixes_;
  std::map<Spot, std::map<std::size_t, const PlannedAmendment*>> wanted_;
  Merged merged_;
};

}  // namespace

Merged merge(const std::vector<PlannedCall>& calls) { return Merger{calls}.merge(); }

}  // namespace checks::accept
