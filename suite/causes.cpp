#include "suite/causes.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "checks/causes/groups.hpp"
#include "checks/causes/tokens.hpp"
#include "outputs/instructions.hpp"
#include "suite/tool_errors.hpp"

namespace suite {
namespace {

using checks::causes::Account;
using checks::causes::Change;
using checks::causes::Observation;
using checks::causes::Suspicion;
using Kind = Cause::Kind;

/// In a function with more changes of its own than this, another constant or operand is nothing special.
constexpr std::size_t most_changes_around_suspect = 2;

/// Among this many times as many failing tests, a cause is so small that it may be one bug that shows a few times.
constexpr std::size_t rarity = 200;

/// A test's own cause lists its very changes, so that its number never comes to mean one that was not shown.
std::string own_key(const std::string& test, const Change& change) {
  return "test\t" + std::to_string(std::hash<std::string>{}(test + '\n' + key_of(change.gist) + '\n' + change.regex +
                                                            '\n' + change.is));
}

/// A cause while it is being put together.
struct Draft {
  Cause cause;
  std::set<std::string> keys;
  std::set<std::size_t> tests;
  std::set<std::size_t> sure_tests;  ///< Those with a change of which templates leave nothing unexplained.
  std::vector<std::string> errors;
  std::map<std::string, Cause::Part> parts;
  std::size_t rank = SIZE_MAX;  ///< Own: the place of its test among the suspects.
};

class CauseFinder {
 public:
  CauseFinder(const std::vector<Symptoms>& symptoms, Numbering earlier) : symptoms_(symptoms) {
    causes_.numbering = std::move(earlier);
    for (std::size_t index = 0; index < causes_.numbering.size(); ++index) {
      for (const std::string& key : causes_.numbering[index]) numbers_.emplace(key, index + 1);
    }
  }

  Causes find() && {
    observe();
    draft_shared_causes();
    for (std::size_t index = 0; index < observations_.size(); ++index) add(index);
    for (std::size_t test = 0; test < symptoms_.size(); ++test) add_errors(test);
    find_suspects();
    std::vector<Draft*> order = in_order();
    for (Draft* draft : order) number(*draft);
    std::ranges::stable_partition(order, [](const Draft* draft) { return draft->cause.kind == Kind::Crash; });
    for (std::size_t index = 0; index < observations_.size(); ++index) finish_finding(index);
    for (const std::size_t index : suspects_) causes_.suspects.push_back(finding_of(index).suspect.value_or(Suspect{}));
    for (Draft* draft : order) causes_.all.push_back(finished(std::move(*draft)));
    return std::move(causes_);
  }

 private:
  Finding& finding_of(std::size_t index) { return causes_.findings[observations_[index].change]; }

  void observe() {
    std::map<ChangePtr, std::size_t> seen;
    for (std::size_t test = 0; test < symptoms_.size(); ++test) {
      for (const ChangePtr& change : symptoms_[test].changes) {
        const auto [place, is_new] = seen.try_emplace(change, observations_.size());
        if (is_new) observations_.push_back({change, test, numbers_.contains(own_key(symptoms_[test].test, *change))});
        tests_[place->second].insert(test);
        for (const std::string_view word : checks::causes::words_of(change->is)) new_words_.insert(word);
      }
    }
    const auto keys = causes_.numbering | std::views::join;
    learned_ = checks::causes::learn(observations_, {keys.begin(), keys.end()});
  }

  /// The cause that has `key`. If it has no number yet, the keys with an equal `group` are one cause.
  Draft& draft_for(Kind kind, const std::string& key, const std::string& group) {
    const std::size_t number = numbers_.contains(key) ? numbers_.at(key) : 0;
    Draft& draft = drafts_[{kind, number, number == 0 ? group : ""}];
    draft.cause.kind = kind;
    draft.cause.number = number;
    draft.keys.insert(key);
    return draft;
  }

  void draft_shared_causes() {
    std::vector<std::set<std::size_t>> tests(learned_.shared.size());
    std::set<std::size_t> with_own;
    for (std::size_t index = 0; index < observations_.size(); ++index) {
      for (const std::size_t shared : learned_.accounts[index].shared) tests[shared].insert(observations_[index].test);
      if (!learned_.accounts[index].is_complete) with_own.insert(observations_[index].test);
    }
    const std::vector<std::optional<std::size_t>> groups = group_templates(learned_.shared, tests, with_own);
    for (std::size_t shared = 0; shared < tests.size(); ++shared) {
      const std::string& key = learned_.shared[shared].key;
      shared_drafts_.push_back(groups[shared] || numbers_.contains(key)
                                   ? &draft_for(Kind::Shared, key, std::to_string(groups[shared].value_or(0)))
                                   : nullptr);
    }
  }

  void add_part(std::size_t index, Draft& draft, const checks::causes::Shared& what) {
    Cause::Part& part = draft.parts.try_emplace(what.key, Cause::Part{what}).first->second;
    const ChangePtr& change = observations_[index].change;
    // The best example has no other change, and is short.
    const bool is_plain = learned_.accounts[index].is_complete && learned_.accounts[index].shared.size() == 1;
    if (!part.example ||
        (is_plain && (!plain_examples_.contains(part.example) || change->is.size() < part.example->is.size())))
      part.example = change;
    if (is_plain) plain_examples_.insert(change);
    ++part.count;
    draft.tests.insert(tests_[index].begin(), tests_[index].end());
    if (learned_.accounts[index].is_complete) draft.sure_tests.insert(observations_[index].test);
    finding_of(index).keys.insert(what.key);
    drafts_of_[index].push_back(&draft);
  }

  void add(std::size_t index) {
    const Account& account = learned_.accounts[index];
    const Change& change = *observations_[index].change;
    const std::size_t test = observations_[index].test;
    const auto own_draft = [&]() -> Draft& {
      return draft_for(Kind::Own, own_key(symptoms_[test].test, change), std::to_string(test));
    };
    Finding& finding = finding_of(index);
    finding.is_shared = account.is_complete;
    for (const std::size_t shared : account.shared) {
      finding.is_shared = finding.is_shared && shared_drafts_[shared] != nullptr;
      add_part(index, shared_drafts_[shared] != nullptr ? *shared_drafts_[shared] : own_draft(),
               learned_.shared[shared]);
    }
    for (const Gist& gist : account.is_complete ? remainders_of(change, {.was = change.was, .is = change.is})
                                                : remainders_of(change, account)) {
      finding.marks.insert(key_of(gist));
      if (!account.is_complete) add_part(index, own_draft(), {key_of(gist), gist});
    }
  }

  void add_errors(std::size_t test) {
    for (const std::string& error : symptoms_[test].errors) {
      const std::string key = "error\t" + outputs::without_numbers(error);
      Draft& draft = draft_for(is_crash(error) ? Kind::Crash : Kind::Error, key, key);
      draft.errors.push_back(error);
      draft.tests.insert(test);
    }
  }

  /// What the large causes leave unexplained of a change.
  [[nodiscard]] Account unexplained(std::size_t index) const {
    const Account& account = learned_.accounts[index];
    const Change& change = *observations_[index].change;
    const auto is_doubtful = [&](std::size_t shared) {
      const Draft* draft = shared_drafts_[shared];
      // If `add` became `sub` in some lines, and others still have `add`, that is no renaming.
      const Gist& gist = learned_.shared[shared].gist;
      const bool is_other_word = std::ranges::all_of(gist.before + gist.after, semantics::is_letter) &&
                                 !gist.after.empty() && new_words_.contains(gist.before);
      return draft == nullptr || draft->sure_tests.size() * rarity <= symptoms_.size() || is_other_word;
    };
    const bool is_alone = account.is_complete && account.shared.size() == 1 && change.was != change.is;
    return is_alone && is_doubtful(account.shared.front()) ? Account{.was = change.was, .is = change.is} : account;
  }

  /// The fewer other changes a test has of its own, the more one of them stands out.
  void find_suspects() {
    // Several RUN lines may show one change.
    using Distinct = std::set<std::pair<std::string_view, std::string_view>>;
    std::map<std::pair<std::size_t, std::string>, Distinct> in_function;
    std::map<std::size_t, Distinct> in_test;
    for (std::size_t index = 0; index < observations_.size(); ++index) {
      const auto& [change, test, is_settled] = observations_[index];
      if (unexplained(index).is_complete) continue;
      in_function[{test, change->function}].emplace(change->was, change->is);
      in_test[test].emplace(change->was, change->is);
    }
    std::multimap<std::pair<std::size_t, Suspicion::Kind>, std::size_t> ranked;
    for (std::size_t index = 0; index < observations_.size(); ++index) {
      const auto& [change, test, is_settled] = observations_[index];
      const std::optional<Suspicion> suspicion = suspicion_of(*change, unexplained(index));
      if (!suspicion) continue;
      const bool is_plain = suspicion->kind == Suspicion::Kind::ViolatedNot ||
                            suspicion->kind == Suspicion::Kind::Folded ||
                            suspicion->kind == Suspicion::Kind::StoppedFolding;
      if (!is_plain && in_function[{test, change->function}].size() > most_changes_around_suspect) continue;
      if (suspicion->kind == Suspicion::Kind::OtherWord && in_test[test].size() > most_changes_around_suspect) continue;
      finding_of(index).suspect = {test, change, *suspicion};
      ranked.emplace(std::pair{in_test[test].size(), suspicion->kind}, index);
    }
    std::set<std::size_t> listed;
    for (const std::size_t index : ranked | std::views::values) {
      if (!listed.insert(observations_[index].test).second) continue;
      drafts_of_[index].back()->rank = suspects_.size();
      suspects_.push_back(index);
    }
  }

  std::vector<Draft*> in_order() {
    std::vector<Draft*> shared;
    std::vector<Draft*> others;
    for (Draft& draft : drafts_ | std::views::values)
      (draft.cause.kind == Kind::Shared ? shared : others).push_back(&draft);
    sort_by_tests_mended(shared);
    std::ranges::stable_sort(others, {}, [](const Draft* draft) {
      return std::tuple{draft->cause.kind, draft->rank, SIZE_MAX - draft->tests.size(), draft->parts.size(),
                        *draft->tests.begin()};
    });
    shared.insert(shared.end(), others.begin(), others.end());
    return shared;
  }

  /// Each cause in turn is the one that leaves the most tests without any, or else brings the most near to that.
  void sort_by_tests_mended(std::vector<Draft*>& shared) const {
    constexpr std::size_t whole = 1U << 20U;
    std::vector<std::size_t> open(symptoms_.size());
    for (const Draft& draft : drafts_ | std::views::values) {
      for (const std::size_t test : draft.tests) open[test] += draft.cause.kind == Kind::Shared ? 1 : whole;
    }
    auto left = static_cast<std::size_t>(
        std::ranges::count_if(symptoms_, [](const Symptoms& each) { return !each.changes.empty(); }));
    const auto worth = [&](const Draft* draft) {
      std::size_t mended = 0;
      for (const std::size_t test : draft->tests) mended += whole / open[test] / open[test];
      return std::pair{mended, draft->tests.size()};
    };
    for (auto next = shared.begin(); next != shared.end(); ++next) {
      std::iter_swap(next, std::ranges::max_element(next, shared.end(), {}, worth));
      Cause& cause = (*next)->cause;
      for (const std::size_t test : (*next)->tests) cause.mends += --open[test] == 0 ? 1U : 0U;
      cause.left = left -= cause.mends;
    }
  }

  void number(Draft& draft) {
    if (draft.cause.number != 0) return;
    causes_.numbering.emplace_back(draft.keys.begin(), draft.keys.end());
    draft.cause.number = causes_.numbering.size();
  }

  void finish_finding(std::size_t index) {
    Finding& finding = finding_of(index);
    for (const Draft* draft : drafts_of_[index]) finding.causes.insert(draft->cause.number);
    if (!finding.suspect) return;
    finding.suspect->cause = drafts_of_[index].back()->cause.number;
    finding.suspect->excepted = drafts_of_[index].front()->cause.number;
  }

  static Cause finished(Draft draft) {
    Cause cause = std::move(draft.cause);
    cause.tests.assign(draft.tests.begin(), draft.tests.end());
    cause.error = common_wording(draft.errors);
    std::ranges::move(draft.parts | std::views::values, std::back_inserter(cause.parts));
    std::ranges::stable_sort(cause.parts, std::greater{}, &Cause::Part::count);
    return cause;
  }

  const std::vector<Symptoms>& symptoms_;
  Causes causes_;
  std::map<std::string, std::size_t> numbers_;  ///< Those given out earlier, by key.
  std::vector<Observation> observations_;
  std::map<std::size_t, std::set<std::size_t>> tests_;  ///< For each observation: several tests may read one file.
  checks::causes::Learned learned_;
  std::map<std::tuple<Kind, std::size_t, std::string>, Draft> drafts_;
  std::vector<Draft*> shared_drafts_;                     ///< For each template. Null for a side effect.
  std::map<std::size_t, std::vector<Draft*>> drafts_of_;  ///< For each observation. Its own cause comes last.
  std::unordered_set<std::string_view> new_words_;        ///< Those of all changed lines.
  std::set<ChangePtr> plain_examples_;
  std::vector<std::size_t> suspects_;
};

}  // namespace

Causes find_causes(const std::vector<Symptoms>& symptoms, Numbering earlier) {
  return CauseFinder{symptoms, std::move(earlier)}.find();
}

}  // namespace suite
