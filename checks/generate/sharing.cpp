#include "checks/generate/sharing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <ranges>

#include "checks/edit/prefix_cover.hpp"
#include "checks/user_error.hpp"
#include "semantics/quotation.hpp"

namespace checks::generate {
namespace {

using Key = std::pair<std::string, std::size_t>;  ///< A name, and how many functions of that name came before.
/// One function as each output has it; null where an output lacks it.
using Versions = std::vector<const outputs::Part*>;

/// What tells a part from the others of its output: its name, or the variable or symbol that it defines.
std::string identity_of(const outputs::Part& part) {
  if (!part.is_between_functions()) return part.name;
  for (const outputs::OutputLine& line : part.lines) {
    const auto subject = std::ranges::find_if(line.mentions, [&](const outputs::Mention& each) {
      return each.is_subject && part.values[each.value].is_global;
    });
    if (subject != line.mentions.end()) return "\n" + part.values[subject->value].hint;
  }
  const auto symbol = std::ranges::find_if_not(part.symbols, &std::string::empty);
  return "\n" + (symbol != part.symbols.end() ? *symbol : "");
}

/// The outputs that have a part, in groups that agree on it.
std::vector<CallSet> groups_that_agree(const Versions& versions) {
  std::map<std::string, CallSet> by_shape;
  for (std::size_t index = 0; index < versions.size(); ++index) {
    if (versions[index] != nullptr) by_shape[versions.size() == 1 ? "" : versions[index]->shape()].insert(index);
  }
  std::vector<CallSet> groups;
  groups.reserve(by_shape.size());
  for (auto& [shape, group] : by_shape) groups.push_back(std::move(group));
  std::ranges::sort(groups);
  return groups;
}

/// `group` has no prefixes that only it reads.
UserError conflict_in(const std::vector<Output>& outputs, const Versions& versions, const CallSet& group) {
  std::pair pair{*group.begin(), *group.rbegin()};
  for (const std::size_t one : group | std::views::reverse) {
    for (std::size_t other = outputs.size(); other-- > 0;) {
      if (!group.contains(other) &&
          std::ranges::find_first_of(outputs[other].prefixes, outputs[one].prefixes) != outputs[other].prefixes.end())
        pair = std::minmax(one, other);
    }
  }
  const outputs::Part& part = *versions[*group.begin()];
  const std::string what = part.kind == outputs::Part::Kind::Whole
                               ? "their output"
                               : "the line " + semantics::quotation(part.lines.front().text);
  return UserError{
      fmt::format("{} and {} differ in {}, and no prefix tells them apart", outputs[pair.first].origin,
                  outputs[pair.second].origin, part.name.empty() ? what : "the function `" + part.name + "`"),
      "conflict", "Give each a prefix of its own, as in --check-prefixes=CHECK,FAST."};
}

/// The parts of all outputs, in one order that suits each of them.
class MergedParts {
 public:
  explicit MergedParts(const std::vector<Output>& outputs) {
    for (std::size_t index = 0; index < outputs.size(); ++index) {
      const std::vector<outputs::Part>& parts = outputs[index].parts;
      const std::vector<Key> keys = keys_of(parts, index);
      // A part that earlier outputs lack goes just before the next one that they have.
      auto next = order_.end();
      for (std::size_t at = keys.size(); at-- > 0;) {
        const auto [entry, is_new] = places_.try_emplace(keys[at]);
        if (is_new) entry->second = order_.insert(next, {Versions(outputs.size()), 0});
        entry->second->versions[index] = &parts[at];
        next = entry->second;
      }
      std::size_t rank = 0;
      for (Entry& entry : order_) entry.rank = ++rank;
    }
  }

  struct Entry {
    Versions versions;
    std::size_t rank;
  };

  [[nodiscard]] const std::list<Entry>& entries() const { return order_; }

 private:
  /// Its place among the parts of the earlier outputs, or 0.
  [[nodiscard]] std::size_t rank_of(const Key& key) const {
    const auto place = places_.find(key);
    return place == places_.end() ? 0 : place->second->rank;
  }

  /// Targets print their data in different orders. A definition that is out of order gets a key of its own.
  [[nodiscard]] std::vector<Key> keys_of(const std::vector<outputs::Part>& parts, std::size_t output) const {
    std::map<std::string, std::size_t> counts;
    std::vector<Key> keys;
    for (const outputs::Part& part : parts) {
      const std::string identity = identity_of(part);
      keys.emplace_back(identity, counts[identity]++);
    }
    std::vector<std::size_t> next_functions(parts.size() + 1, order_.size() + 1);
    for (std::size_t at = parts.size(); at-- > 0;) {
      const std::size_t rank = parts[at].name.empty() ? 0 : rank_of(keys[at]);
      next_functions[at] = rank > 0 ? rank : next_functions[at + 1];
    }
    std::size_t last = 0;
    for (std::size_t at = 0; at < parts.size(); ++at) {
      const std::size_t rank = rank_of(keys[at]);
      if (rank == 0 || parts[at].is_unordered) continue;
      if (!parts[at].name.empty() || (last < rank && rank < next_functions[at])) {
        last = rank;
      } else {
        keys[at].first += "\n" + std::to_string(output);
      }
    }
    return keys;
  }

  std::list<Entry> order_;
  std::map<Key, std::list<Entry>::iterator> places_;
};

}  // namespace

std::vector<Block> share_prefixes(const std::vector<Output>& outputs,
                                  const std::function<bool(std::string_view)>& stays) {
  const MergedParts merged{outputs};
  std::vector<std::vector<std::string>> names;
  std::ranges::transform(outputs, std::back_inserter(names), &Output::prefixes);
  const std::vector<ReadPrefix> prefixes = prefixes_by_readers(names);
  std::vector<Block> blocks;
  for (const MergedParts::Entry& entry : merged.entries()) {
    const Versions& versions = entry.versions;
    const outputs::Part* any =
        *std::ranges::find_if(versions, [](const outputs::Part* each) { return each != nullptr; });
    if (!any->name.empty() && stays(any->name)) {
      blocks.push_back({any, "", versions});
      continue;
    }
    std::map<std::size_t, const ReadPrefix*> by_first_reader;
    for (const CallSet& group : groups_that_agree(versions)) {
      const auto chosen = cover(prefixes, group);
      if (!chosen) throw conflict_in(outputs, versions, group);
      for (const ReadPrefix* prefix : *chosen) by_first_reader[*prefix->readers.begin()] = prefix;
    }
    for (const auto& [index, prefix] : by_first_reader) {
      blocks.push_back({versions[index], prefix->name, Versions(outputs.size())});
      for (const std::size_t reader : prefix->readers) blocks.back().versions[reader] = versions[reader];
    }
  }
  return blocks;
}

}  // namespace checks::generate
