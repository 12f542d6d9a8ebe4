#include "suite/causes.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace suite {
namespace {

/// A change is a cause of its own only if, in the tests that have it, it is on average this share of all changes. One
/// that is lost among many others, like a `mov` in rescheduled code, is more likely a side effect.
constexpr double least_share = 0.12;

constexpr std::string_view unshared = "test\t";

/// A test's own cause lists its very changes, so that its number never comes to mean one that was not shown.
std::string key_in_test(const std::string& test, const Change& change) {
  return std::string{unshared} + std::to_string(std::hash<std::string>{}(test + '\n' + change.key() + '\n' +
                                                                         change.example + '\n' + change.found));
}

std::string key_of_error(const std::string& error) { return "error\t" + error; }

struct Candidate {
  std::vector<std::string> keys;
  const Change* change = nullptr;
  std::set<std::size_t> tests;
  double explained = 0;  ///< The sum over its tests of its share of their changes.

  void absorb(const Candidate& other) {
    keys.insert(keys.end(), other.keys.begin(), other.keys.end());
    tests.insert(other.tests.begin(), other.tests.end());
    explained += other.explained;
  }
};

std::vector<Candidate> candidates_of(const std::vector<Symptoms>& symptoms,
                                     const std::map<std::string, std::size_t>& numbered) {
  std::map<std::string, Candidate> by_key;
  const auto add = [&](const std::string& key, const Change* change, std::size_t test, double share) {
    if (numbered.contains(key)) return;
    Candidate& candidate = by_key.try_emplace(key, Candidate{{key}, change}).first->second;
    candidate.tests.insert(test);
    candidate.explained += share;
  };
  for (std::size_t test = 0; test < symptoms.size(); ++test) {
    if (!symptoms[test].error.empty()) add(key_of_error(symptoms[test].error), nullptr, test, 1);
    for (const Change& change : symptoms[test].changes) {
      if (change.is_distinctive && !numbered.contains(key_in_test(symptoms[test].test, change)))
        add(change.key(), &change, test, 1 / static_cast<double>(symptoms[test].changes.size()));
    }
  }
  std::vector<Candidate> candidates;
  // The same words on different operations are one cause if each operation has them in only one test.
  std::map<std::string, std::size_t> rare_words;
  for (Candidate& each : by_key | std::views::values) {
    const bool is_rare = each.change != nullptr && each.tests.size() == 1;
    const std::size_t index =
        is_rare ? rare_words.try_emplace(each.change->expected + '\t' + each.change->actual, candidates.size())
                      .first->second
                : candidates.size();
    if (index < candidates.size()) {
      candidates[index].absorb(each);
    } else {
      candidates.push_back(std::move(each));
    }
  }
  std::ranges::stable_sort(candidates, std::greater{},
                           [](const Candidate& each) { return std::pair{each.tests.size(), each.explained}; });
  return candidates;
}

/// Whether `longer` is `shorter` with more words in the middle, as `i64 noundef N,` is `i64 N,`.
bool is_elaboration(std::string_view longer, std::string_view shorter) {
  const std::size_t blank = shorter.find(' ');
  return blank != std::string_view::npos && longer.starts_with(shorter.substr(0, blank + 1)) &&
         longer.ends_with(shorter.substr(blank)) && std::ranges::count(longer, ',') == std::ranges::count(shorter, ',');
}

/// Whether `minor` is part of the cause `major`: it is in the same tests, or it is the same words on another operation
/// in some of those tests, or it is the same operand lost with an attribute.
bool belongs_to(const Candidate& minor, const Candidate& major) {
  if (minor.change == nullptr || major.change == nullptr) return false;
  if (minor.tests == major.tests) return true;
  const Change& one = *minor.change;
  const Change& other = *major.change;
  if (one.op != other.op || one.actual != other.actual) return false;
  if (one.expected == other.expected) return std::ranges::includes(major.tests, minor.tests);
  return one.actual.empty() && one.operation == other.operation && is_elaboration(one.expected, other.expected);
}

std::vector<Candidate> shared_causes(std::vector<Candidate> candidates) {
  std::vector<Candidate> merged;
  for (Candidate& candidate : candidates) {
    const auto major = std::ranges::find_if(merged, [&](const Candidate& each) { return belongs_to(candidate, each); });
    if (major == merged.end()) {
      if (candidate.change == nullptr || candidate.tests.size() > 1) merged.push_back(std::move(candidate));
      continue;
    }
    major->absorb(candidate);
  }
  std::erase_if(merged, [](const Candidate& each) {
    return each.explained < least_share * static_cast<double>(each.tests.size());
  });
  std::ranges::stable_sort(merged, std::greater{}, &Candidate::explained);
  return merged;
}

/// Drops repeats, and puts the commonest first.
void rank(std::vector<Change>& changes) {
  std::map<std::string, std::size_t> counts;
  std::erase_if(changes, [&](const Change& change) { return ++counts[change.key()] > 1; });
  std::ranges::stable_sort(changes, std::greater{}, [&](const Change& change) { return counts[change.key()]; });
}

}  // namespace

Causes::Causes(const std::vector<Symptoms>& symptoms, Numbering earlier) {
  for (std::vector<std::string>& keys : earlier) add_number(std::move(keys));
  number_new_causes(symptoms);
  std::map<std::size_t, Cause> by_number;
  for (std::size_t test = 0; test < symptoms.size(); ++test) {
    const Symptoms& own = symptoms[test];
    std::set<std::size_t> numbers;
    if (!own.error.empty()) by_number[*numbers.insert(numbers_.at(key_of_error(own.error))).first].error = own.error;
    for (const Change& change : own.changes)
      by_number[*numbers.insert(number_of(own.test, change)).first].changes.push_back(change);
    for (const std::size_t number : numbers) {
      by_number[number].tests.push_back(test);
      if (numbers.size() == 1) ++by_number[number].alone;
    }
  }
  for (auto& [number, cause] : by_number) {
    cause.number = number;
    cause.is_shared = !numbering_[number - 1].front().starts_with(unshared);
    rank(cause.changes);
    causes_.push_back(std::move(cause));
  }
}

void Causes::number_new_causes(const std::vector<Symptoms>& symptoms) {
  for (Candidate& cause : shared_causes(candidates_of(symptoms, numbers_))) add_number(std::move(cause.keys));
  for (const Symptoms& own : symptoms) {
    std::set<std::string> keys;
    for (const Change& change : own.changes) {
      if (!change.is_distinctive || !numbers_.contains(change.key())) keys.insert(key_in_test(own.test, change));
    }
    std::erase_if(keys, [&](const std::string& key) { return numbers_.contains(key); });
    if (!keys.empty()) add_number({keys.begin(), keys.end()});
  }
}

void Causes::add_number(std::vector<std::string> keys) {
  for (const std::string& key : keys) numbers_.emplace(key, numbering_.size() + 1);
  numbering_.push_back(std::move(keys));
}

std::size_t Causes::number_of(const std::string& test, const Change& change) const {
  const auto own = numbers_.find(key_in_test(test, change));
  return own != numbers_.end() ? own->second : numbers_.at(change.key());
}

}  // namespace suite
