#include "checks/accept/trial.hpp"

#include <algorithm>
#include <ranges>

#include "checks/accept/arrange.hpp"
#include "checks/accept/extent.hpp"
#include "checks/accept/segments.hpp"
#include "checks/edit/comments.hpp"
#include "oracle/greedy_run.hpp"

namespace checks::accept {
namespace {

using semantics::Match;

constexpr std::size_t most_trials = 30;

UserError no_edit_error(const std::string& why) {
  return UserError{"no edit was found that makes the checks follow the output: " + why, "no-edit"};
}

Draft draft_of(const Draft& old, const Layout& layout) {
  const auto directives = directives_by_line(old.file());
  const bool keeps_line_numbers = counts_lines(old.saved().text());
  std::vector<semantics::Splice> splices;
  for (const Amendment& amendment : layout.amendments)
    std::ranges::move(splices_for(old, *directives.at(amendment.line), amendment, keeps_line_numbers),
                      std::back_inserter(splices));
  return old.with(std::move(splices));
}

/// Compares one run of the new checks with what they were meant to match.
class Trial {
 public:
  Trial(const Evidence& evidence, Tried& tried)
      : evidence_(evidence),
        tried_(tried),
        draft_(draft_of(evidence.pair.draft(), tried.layout)),
        taken_(tried.items.size()) {}

  /// Returns true if nothing had to be mended.
  bool holds() {
    if (!draft_.is_valid()) throw no_edit_error("FileCheck would say: " + draft_.parsed().faults.back().message);
    run_ = oracle::run_greedy(draft_.file(), evidence_.input().text(), evidence_.pairer.workspace.settings.deadline);
    find_matches();
    std::map<std::size_t, const Match*, std::greater<>> decoys;
    bool has_mended = false;
    for (std::size_t first = 0; first < tried_.items.size();) {
      std::size_t end = first + 1;
      while (end < tried_.items.size() && (tried_.items[end].kind != Kind::Label || tried_.items[end].is_deleted))
        ++end;
      const std::optional<std::size_t> astray = first_astray(first, end);
      const auto error = failing_.lower_bound(first);
      const std::size_t fault = std::min(astray.value_or(end), error != failing_.end() ? *error : end);
      if (fault < end && tried_.items[fault].is_optional) {
        tried_.items[fault].is_deleted = has_mended = true;
      } else if (fault < end && (tighten_before(fault) || cover_decoy(first, fault))) {
        has_mended = true;
      } else if (const std::optional<std::size_t> misled = fault < end ? last_misled(first, fault) : std::nullopt) {
        decoys.emplace(*misled, taken_[*misled]);
      } else if (fault < end && tried_.items[fault].kind == Kind::Not) {
        tried_.items[fault].drop(Concession::DeletesNot);
        has_mended = true;
      } else if (fault < end) {
        give_way(tried_.items[fault]);
        has_mended = true;
      }
      first = end;
    }
    for (const auto& [index, match] : decoys) step_over(index, *match);
    if (has_mended || !decoys.empty()) return false;
    if (!run_.passed) throw no_edit_error(run_.errors.front().message);
    for (const Match* match : taken_) {
      if (match != nullptr) tried_.output_lines.insert(line_of(match->span));
    }
    tried_.draft = std::move(draft_);
    return true;
  }

 private:
  [[nodiscard]] Line line_of(Span span) const { return evidence_.input().line_of(span.begin); }

  void find_matches() {
    std::set<DirectiveId> errors;
    for (const oracle::GreedyError& error : run_.errors) errors.insert(error.step.directive);
    auto own = tried_.layout.directives.begin();
    for (const DirectiveId id : draft_.file().directives.ids()) {
      const semantics::Directive& directive = draft_.file().directives[id];
      if (directive.implicit || directive.kind == Kind::EndOfInput) continue;
      if (own == tried_.layout.directives.end()) throw no_edit_error("copied text would be read as a check");
      const std::vector<Match>& matches = run_.matches[id];
      for (std::size_t round = 0; round < std::min(own->size(), matches.size()); ++round)
        taken_[(*own)[round]] = &matches[round];
      if (errors.contains(id)) failing_.insert((*own)[std::min(matches.size(), own->size() - 1)]);
      ++own;
    }
  }

  /// The members of a DAG group may exchange their lines, as long as each line is still matched.
  [[nodiscard]] std::optional<std::size_t> first_astray(std::size_t first, std::size_t end) const {
    std::set<Line> matched;
    for (std::size_t at = first; at < end; ++at) {
      if (taken_[at] != nullptr) matched.insert(line_of(taken_[at]->span));
    }
    for (std::size_t at = first; at < end; ++at) {
      const Item& item = tried_.items[at];
      if (taken_[at] == nullptr || !item.place || line_of(taken_[at]->span) == line_of(*item.place)) continue;
      // An old check that is untouched may take another line than the diff gave it, as it may have done all along.
      const bool is_rewritten = tried_.wordings[at].pattern || !item.stays;
      if (is_rewritten && (item.kind != Kind::Dag || !matched.contains(line_of(*item.place)))) return at;
    }
    return std::nullopt;
  }

  /// Looks for a capture that has taken more than its value, in the function of `fault` and before it.
  bool tighten_before(std::size_t fault) {
    for (std::size_t end = fault; end > 0 && tried_.items[end - 1].section == tried_.items[fault].section; --end) {
      const std::size_t at = end - 1;
      Item& item = tried_.items[at];
      if (taken_[at] == nullptr || item.needs_tight_captures || !item.place ||
          line_of(taken_[at]->span) != line_of(*item.place))
        continue;
      const auto text_of = [&](Span span) { return slice(evidence_.input().text(), span); };
      if (std::ranges::equal(taken_[at]->captures | std::views::transform(text_of), tried_.wordings[at].captures))
        continue;
      item.needs_tight_captures = true;
      item.follows = item.follows ? item.follows : tried_.items[fault].source;
      return true;
    }
    return false;
  }

  /// The check at or before `fault` that has taken an earlier line than its own, and so led to the fault.
  [[nodiscard]] std::optional<std::size_t> last_misled(std::size_t first, std::size_t fault) const {
    for (std::size_t at = fault + 1; at > first; --at) {
      const Item& item = tried_.items[at - 1];
      if ((item.kind == Kind::Plain || item.kind == Kind::Dag) && taken_[at - 1] != nullptr && item.place &&
          line_of(taken_[at - 1]->span) < line_of(*item.place))
        return at - 1;
    }
    return std::nullopt;
  }

  void step_over(std::size_t index, const Match& decoy) {
    Items& items = tried_.items;
    const bool is_round =
        items[index].source && evidence_.pair.directive(items[index].source.value_or(DirectiveId{})).count > 1;
    Items added{items[index]};
    added.front().stays = false;
    added.front().place = decoy.span;
    // A copy would give the variables the decoy's values.
    if (!is_round && (!tried_.wordings[index].captures.empty() || !items[index].source)) {
      added.front() = item_of_line(evidence_, line_of(decoy.span), items[index].section);
      added.front().kind = items[index].kind;
      for (Segment& segment : added.front().segments) segment.replaces = Segment::Replaces::Wildcard;
      added.front().follows = items[index].source;
      if (items[index].source && !items[index].is_reworded && !evidence_.is_generated[items[index].section])
        added.front().concession = Concession::UnlikeLine;
    }
    // The copy is there only to be passed, so the NOTs above must go on after it.
    if (!is_round && items[index].kind == Kind::Plain)
      std::ranges::move(nots_to_repeat(std::span{items}.first(index)), std::back_inserter(added));
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(index), added.begin(), added.end());
  }

  /// A check may match in the rest of the line above its own. The check of that line then takes the rest in.
  bool cover_decoy(std::size_t first, std::size_t fault) {
    std::size_t above = std::max(fault, first + 1) - 1;
    while (above > first && !tried_.items[above].matches_output()) --above;
    Item& item = tried_.items[above];
    if (above == fault || taken_[fault] == nullptr || !item.room.contains(taken_[fault]->span) ||
        !cover(evidence_, item, {item.room.end, item.room.end}))
      return false;
    item.follows = item.follows ? item.follows : tried_.items[fault].source;
    return true;
  }

  /// The last resort for a check that will not match its line.
  static void give_way(Item& item) {
    if (item.kind == Kind::Next || item.kind == Kind::Same) {
      item.kind = Kind::Plain;
      item.concession = Concession::LoosensNext;
    } else {
      item.drop(Concession::DeletesCheck);
    }
  }

  const Evidence& evidence_;
  Tried& tried_;
  Draft draft_;
  oracle::GreedyRun run_;
  std::vector<const Match*> taken_;  ///< For each item, FileCheck's match, if it got that far.
  std::set<std::size_t> failing_;
};

}  // namespace

Tried try_and_mend(const Evidence& evidence, const Habits& habits, Items items) {
  if (std::ranges::none_of(items, [](const Item& item) { return item.matches_output(); }) &&
      std::ranges::count(items, Kind::Not, &Item::kind) == 0)
    throw no_edit_error("none of the checks has a line in it");
  if (std::ranges::none_of(items, [](const Item& item) { return item.source.has_value(); }))
    throw no_edit_error("it has text that --implicit-check-not forbids, and there is no check to put one next to");
  Tried tried{.items = std::move(items)};
  for (std::size_t trial = 0; trial < most_trials; ++trial) {
    tried.wordings = write_patterns(evidence, habits, tried.items);
    for (std::size_t index = 0; index < tried.items.size(); ++index) {
      if (tried.wordings[index].lacks_value) tried.items[index].drop(Concession::DeletesNot);
    }
    tried.layout = lay_out(evidence, tried.items, tried.wordings);
    if (Trial{evidence, tried}.holds()) return tried;
  }
  throw no_edit_error("too many checks would match other lines than their own");
}

std::map<Line, const semantics::Directive*> directives_by_line(const semantics::CheckFile& file) {
  std::map<Line, const semantics::Directive*> directives;
  for (const semantics::Directive& directive : file.directives) {
    if (!directive.implicit && directive.kind != Kind::EndOfInput) directives.emplace(directive.line, &directive);
  }
  return directives;
}

}  // namespace checks::accept
