#include "checks/generate/sharing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>

#include "checks/user_error.hpp"
#include "semantics/quoted.hpp"

namespace checks::generate {
namespace {

using Key = std::pair<std::string, std::size_t>;  ///< A name, and how many functions of that name came before.
/// One function as each output has it; null where an output lacks it.
using Versions = std::vector<const outputs::Part*>;

struct Prefix {
  std::string name;
  std::vector<std::size_t> readers;
};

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

/// Each prefix with the outputs whose calls read it, the most widely read first.
std::vector<Prefix> prefixes_of(const std::vector<Output>& outputs) {
  std::vector<Prefix> prefixes;
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    for (const std::string& name : outputs[index].prefixes) {
      const auto known = std::ranges::find(prefixes, name, &Prefix::name);
      (known != prefixes.end() ? *known : prefixes.emplace_back(Prefix{name})).readers.push_back(index);
    }
  }
  std::ranges::stable_sort(prefixes, std::greater{}, [](const Prefix& prefix) { return prefix.readers.size(); });
  return prefixes;
}

/// Chooses the prefixes for one function. Each output that has the function must read exactly one chosen prefix, and
/// all outputs that read a chosen prefix must agree on the function. This is an exact cover, found by backtracking.
class Cover {
 public:
  Cover(const std::vector<Prefix>& prefixes, const Versions& versions) : versions_(versions), chosen_(versions.size()) {
    for (const outputs::Part* version : versions)
      shapes_.push_back(version == nullptr || versions.size() == 1 ? "" : version->shape());
    for (const Prefix& prefix : prefixes) {
      const auto agrees = [&](std::size_t reader) {
        return versions[reader] != nullptr && shapes_[reader] == shapes_[prefix.readers.front()];
      };
      if (std::ranges::all_of(prefix.readers, agrees)) usable_.push_back(&prefix);
    }
  }

  bool extend(std::size_t output = 0) {
    while (output < chosen_.size() && (versions_[output] == nullptr || chosen_[output] != nullptr)) ++output;
    if (output == chosen_.size()) return true;
    stuck_ = std::max(stuck_, output);
    for (const Prefix* prefix : usable_) {
      const auto is_free = [&](std::size_t reader) { return chosen_[reader] == nullptr; };
      if (std::ranges::count(prefix->readers, output) == 0 || !std::ranges::all_of(prefix->readers, is_free) ||
          ++steps_ > most_steps)
        continue;
      for (const std::size_t reader : prefix->readers) chosen_[reader] = prefix;
      if (extend(output + 1)) return true;
      for (const std::size_t reader : prefix->readers) chosen_[reader] = nullptr;
    }
    return false;
  }

  [[nodiscard]] const std::vector<const Prefix*>& chosen() const { return chosen_; }

  [[nodiscard]] UserError conflict(const std::vector<Output>& outputs) const {
    const Output& output = outputs[stuck_];
    const std::string& name = versions_[stuck_]->name;
    const std::string what = versions_[stuck_]->kind == outputs::Part::Kind::Whole
                                 ? "their output"
                                 : "the line " + semantics::quoted(versions_[stuck_]->lines.front().text);
    std::size_t other = 0;
    const auto shares_prefix = [&] {
      return std::ranges::find_first_of(outputs[other].prefixes, output.prefixes) != outputs[other].prefixes.end();
    };
    while (other + 1 < outputs.size() && (shapes_[other] == shapes_[stuck_] || !shares_prefix())) ++other;
    return UserError{
        fmt::format("{} and {} differ in {}, and no prefix tells them apart", outputs[std::min(stuck_, other)].origin,
                    outputs[std::max(stuck_, other)].origin, name.empty() ? what : "the function `" + name + "`"),
        "conflict", "Give each a prefix of its own, as in --check-prefixes=CHECK,FAST."};
  }

 private:
  static constexpr std::size_t most_steps = 100'000;

  const Versions& versions_;
  std::vector<std::string> shapes_;
  std::vector<const Prefix*> usable_;
  std::vector<const Prefix*> chosen_;
  std::size_t stuck_ = 0;
  std::size_t steps_ = 0;
};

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
  const std::vector<Prefix> prefixes = prefixes_of(outputs);
  std::vector<Block> blocks;
  for (const MergedParts::Entry& entry : merged.entries()) {
    const Versions& versions = entry.versions;
    const outputs::Part* any =
        *std::ranges::find_if(versions, [](const outputs::Part* each) { return each != nullptr; });
    if (!any->name.empty() && stays(any->name)) {
      blocks.push_back({any, "", versions});
      continue;
    }
    Cover cover{prefixes, versions};
    if (!cover.extend()) throw cover.conflict(outputs);
    for (std::size_t index = 0; index < outputs.size(); ++index) {
      const Prefix* prefix = cover.chosen()[index];
      if (prefix == nullptr || prefix->readers.front() != index) continue;
      blocks.push_back({versions[index], prefix->name, Versions(outputs.size())});
      for (const std::size_t reader : prefix->readers) blocks.back().versions[reader] = versions[reader];
    }
  }
  return blocks;
}

}  // namespace checks::generate
