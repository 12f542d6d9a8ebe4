#include "checks/causes/learn.hpp"

#include <algorithm>
#include <map>

#include "checks/causes/generalise.hpp"
#include "checks/causes/reworded_line.hpp"

namespace checks::causes {
namespace {

constexpr std::size_t fewest_tests = 2;
constexpr std::size_t many_operations = 6;

struct Votes {
  std::map<std::size_t, std::size_t> by_test;
  std::set<std::string> operations;  ///< Of the lines that have ever proposed it.
  bool needs_many_operations = true;
  std::size_t place = SIZE_MAX;  ///< Its best place among the proposals of a line.
  bool is_tried = false;

  [[nodiscard]] std::size_t count() const {
    return is_tried || (needs_many_operations && operations.size() < many_operations) ? 0 : by_test.size();
  }
};

class Learner {
 public:
  explicit Learner(const std::vector<Observation>& observations) : observations_(observations) {
    learned_.accounts.resize(observations.size());
    for (std::size_t index = 0; index < observations.size(); ++index) {
      if (!observations[index].change->regex.empty()) open_.emplace(index, *observations[index].change);
    }
  }

  Learned learn(const std::vector<std::string>& known) && {
    for (const std::string& key : known) {
      if (const std::optional<Template> pattern = Template::from_key(key)) apply(*pattern, true);
    }
    for (const std::size_t index : open_ | std::views::keys) vote(index);
    while (const Template* best = most_proposed()) apply(*best, false);
    share_restructurings({known.begin(), known.end()});
    for (std::size_t index = 0; index < observations_.size(); ++index) {
      const auto line = open_.find(index);
      learned_.accounts[index].was = line != open_.end() ? line->second.was() : observations_[index].change->was;
      learned_.accounts[index].is = line != open_.end() ? line->second.is() : observations_[index].change->is;
    }
    return std::move(learned_);
  }

 private:
  /// Takes back the line's earlier votes, and casts those for what is left of it.
  void vote(std::size_t index) {
    const Observation& observation = observations_[index];
    for (Votes* votes : std::exchange(cast_[index], {})) {
      if (--votes->by_test[observation.test] == 0) votes->by_test.erase(observation.test);
    }
    const auto line = open_.find(index);
    if (line == open_.end() || observation.is_settled) return;
    for (const Proposal& proposal :
         proposals_for(line->second.was(), line->second.is(), observation.change->loses_words_for_good)) {
      // Made-up text may be lost, but tells nothing of what new text stands for.
      if (observation.change->is_made_up && outputs::has_word_byte(literals_of(proposal.pattern.after))) continue;
      const auto entry = votes_.try_emplace(proposal.pattern).first;
      Votes& votes = entry->second;
      votes.place = std::min(votes.place, cast_[index].size());
      votes.needs_many_operations = votes.needs_many_operations && proposal.needs_many_operations;
      votes.operations.insert(line->second.operation());
      ++votes.by_test[observation.test];
      if (votes.by_test.size() >= fewest_tests) contenders_.emplace(entry->first, &votes);
      cast_[index].push_back(&votes);
    }
  }

  const Template* most_proposed() {
    const auto best = std::ranges::max_element(contenders_, {}, [](const auto& each) {
      return std::pair{each.second->count(), SIZE_MAX - each.second->place};
    });
    if (best == contenders_.end() || best->second->count() < fewest_tests) return nullptr;
    best->second->is_tried = true;
    return &best->first;
  }

  void apply(const Template& general, bool is_known) {
    const Needs needs{general};
    std::vector<Filling> fillings;
    std::map<std::size_t, RewordedLine> touched;
    std::set<std::size_t> tests;
    for (const auto& [index, line] : open_) {
      if (observations_[index].is_settled && !is_known) continue;
      std::optional<RewordedLine> rest = line.after(general, needs, fillings);
      if (!rest) continue;
      tests.insert(observations_[index].test);
      touched.emplace(index, std::move(*rest));
    }
    if (tests.size() < (is_known ? 1 : fewest_tests)) return;
    const Template pattern = is_known ? general : narrowed(general, fillings);
    Shared& shared = learned_.shared.emplace_back(Shared{pattern.key(), pattern.gist()});
    const bool changes_kind = general.before.size() == Hole::size && Hole::at_start_of(general.before) &&
                              general.after.size() == Hole::size && Hole::at_start_of(general.after) &&
                              general.before[1] != general.after[1];
    for (const Filling& filling : changes_kind ? fillings : std::vector<Filling>{})
      shared.numbers.emplace(filling[0], filling[1]);
    for (auto& [index, rest] : touched) {
      Account& account = learned_.accounts[index];
      account.shared.push_back(learned_.shared.size() - 1);
      account.is_complete = rest.is_explained();
      open_.erase(index);
      if (!account.is_complete) open_.emplace(index, std::move(rest));
      if (!is_known) vote(index);
    }
  }

  void share_restructurings(const std::set<std::string>& known) {
    std::map<std::string, std::vector<std::size_t>> by_key;
    for (std::size_t index = 0; index < observations_.size(); ++index) {
      const Change& change = *observations_[index].change;
      if (change.is_template && (!observations_[index].is_settled || known.contains(key_of(change.gist))))
        by_key[key_of(change.gist)].push_back(index);
    }
    for (const auto& [key, all] : by_key) {
      const auto is_elsewhere = [&, first = all.front()](std::size_t index) {
        return observations_[index].test != observations_[first].test;
      };
      if (!known.contains(key) && std::ranges::none_of(all, is_elsewhere)) continue;
      for (const std::size_t index : all) learned_.accounts[index] = {{learned_.shared.size()}, true};
      learned_.shared.push_back({key, observations_[all.front()].change->gist});
    }
  }

  const std::vector<Observation>& observations_;
  std::map<std::size_t, RewordedLine> open_;  ///< The reworded lines that are not yet accounted for.
  std::map<Template, Votes> votes_;
  std::map<Template, Votes*> contenders_;  ///< Those that several tests have proposed.
  std::map<std::size_t, std::vector<Votes*>> cast_;
  Learned learned_;
};

}  // namespace

Learned learn(const std::vector<Observation>& observations, const std::vector<std::string>& known) {
  return Learner{observations}.learn(known);
}

std::string key_of(const Gist& gist) {
  std::string key = std::string{name_of(gist.op)} + '\t' + gist.operation + '\t' + gist.before + '\t' + gist.after +
                    '\t' + std::to_string(static_cast<int>(gist.remark));
  for (const auto& [from, to] : gist.rewired) key.append("\t").append(from).append(to);
  return key;
}

}  // namespace checks::causes
