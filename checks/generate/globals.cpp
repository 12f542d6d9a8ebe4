#include "checks/generate/globals.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "checks/generate/old_checks.hpp"
#include "outputs/words.hpp"

namespace checks::generate {
namespace {

using outputs::Mention;
using outputs::OutputLine;
using PartKind = outputs::Part::Kind;

class References {
 public:
  explicit References(const Parts& parts) : parts_(parts) {
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (parts[index].kind == PartKind::Function) continue;
      for (const std::string& symbol : parts[index].symbols) {
        if (!symbol.empty()) definers_.emplace(symbol, index);
      }
      for (const OutputLine& line : parts[index].lines) {
        for (const Mention& mention : line.mentions) {
          const std::string& key = parts[index].values[mention.value].key;
          if (mention.is_subject && !key.empty()) definers_.emplace(key, index);
        }
      }
    }
  }

  /// The definitions that a part mentions or spells, in order.
  [[nodiscard]] std::vector<std::size_t> of(std::size_t index) const {
    std::vector<std::size_t> found;
    const auto add = [&](std::string_view name) {
      const auto [first, last] = definers_.equal_range(name);
      for (auto each = first; each != last; ++each) found.push_back(each->second);
    };
    for (const OutputLine& line : parts_[index].lines) {
      for (const Mention& mention : line.mentions) add(parts_[index].values[mention.value].key);
      for (std::size_t at = 0; at < line.text.size();) {
        const bool has_sigil = outputs::is_sigil(line.text[at]);
        const std::size_t end = std::max(at + 1, outputs::end_of_name(line.text, at + (has_sigil ? 1 : 0)));
        const std::string_view name = line.text.substr(at, end - at);
        add(name);
        // In assembly, `$g` is the address of `g`, and `g-8` is near it.
        const std::string_view bare = name.substr(has_sigil ? 1 : 0);
        if (has_sigil || semantics::contains(bare, "-")) add(bare.substr(0, bare.find('-')));
        at = end;
      }
    }
    return found;
  }

 private:
  const Parts& parts_;
  std::unordered_multimap<std::string_view, std::size_t> definers_;
};

std::string without_blanks(std::string text) {
  std::erase_if(text, semantics::is_blank);
  return text;
}

/// A line without its names, as `text_of` gives it for the line's check.
std::string bare_text(const OutputLine& line) {
  std::string text;
  std::size_t at = 0;
  for (const Mention& mention : line.mentions) {
    text += line.text.substr(at, mention.begin - at);
    at = mention.end;
  }
  return without_blanks(text.append(line.text.substr(at)));
}

std::string_view stem_of(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789_") + 1); }

/// The keys that several parts have, or that a definition defines, each with the text of its definition.
std::map<std::string, std::string> shared_keys(const std::vector<outputs::Part*>& parts) {
  std::map<std::string, std::string> shapes;
  std::map<std::string_view, const outputs::Part*> users;
  for (const outputs::Part* part : parts) {
    for (const OutputLine& line : part->lines) {
      for (const Mention& mention : line.mentions) {
        const std::string& key = part->values[mention.value].key;
        if (key.empty()) continue;
        if (users.try_emplace(key, part).first->second != part) shapes.try_emplace(key);
        if (mention.is_subject && part->kind == PartKind::Definition) shapes[key] = bare_text(line);
      }
    }
  }
  return shapes;
}

}  // namespace

std::vector<bool> reachable_from(const Parts& parts, std::vector<bool> is_root, bool (*is_end)(const outputs::Part&)) {
  const References references{parts};
  std::vector<std::size_t> waiting;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (is_root[index]) waiting.push_back(index);
  }
  while (!waiting.empty()) {
    const std::size_t index = waiting.back();
    waiting.pop_back();
    if (is_end != nullptr && is_end(parts[index])) continue;
    for (const std::size_t other : references.of(index)) {
      if (!is_root[other]) waiting.push_back(other);
      is_root[other] = true;
    }
  }
  return is_root;
}

void order_by_mention(Parts& parts) {
  if (std::ranges::none_of(parts, &outputs::Part::is_unordered)) return;
  const References references{parts};
  std::vector<std::size_t> order;
  std::vector<bool> is_placed(parts.size());
  std::deque<std::size_t> mentioned;
  const auto place = [&](std::size_t index) {
    if (is_placed[index]) return;
    is_placed[index] = true;
    order.push_back(index);
    std::ranges::copy(references.of(index), std::back_inserter(mentioned));
  };
  for (std::size_t first = 0; first < parts.size();) {
    std::size_t end = first + 1;
    while (parts[first].is_unordered && end < parts.size() && parts[end].is_unordered) ++end;
    // What nothing has mentioned yet is a root of its own, as `!llvm.module.flags` is.
    for (std::size_t root = first; root <= end; ++root) {
      for (; parts[first].is_unordered && !mentioned.empty(); mentioned.pop_front()) {
        if (first <= mentioned.front() && mentioned.front() < end) place(mentioned.front());
      }
      if (root < end) place(root);
    }
    // Attribute groups mention nothing, and read best together.
    std::stable_partition(order.end() - static_cast<std::ptrdiff_t>(end - first), order.end(),
                          [&](std::size_t index) { return !parts[index].lines.front().text.starts_with('!'); });
    first = end;
  }
  Parts sorted;
  sorted.reserve(parts.size());
  for (const std::size_t index : order) sorted.push_back(std::move(parts[index]));
  parts = std::move(sorted);
}

GlobalNames::GlobalNames(const std::vector<const Mark*>& old_definitions, std::set<std::string, std::less<>> taken,
                         bool needs_dollar)
    : taken_(std::move(taken)), needs_dollar_(needs_dollar) {
  for (const Mark* mark : old_definitions) {
    const std::string name{subject_of(*mark)};
    if (name.empty() || name.starts_with('$') != needs_dollar || !all_.insert(name).second) continue;
    old_by_shape_.emplace(without_blanks(text_of(*mark)), name);
    old_names_.push_back(name);
    taken_.erase(name);
  }
}

void GlobalNames::bind(const std::vector<outputs::Part*>& parts, const Dialect& dialect) {
  const std::map<std::string, std::string> shapes = shared_keys(parts);
  std::map<std::string, std::pair<std::string, const outputs::Part*>> firsts;  // For each key, its place and its part.
  std::map<std::string, std::size_t> mentions_by_owner;
  std::vector<Unnamed> unnamed;
  std::map<std::string, std::size_t> defined;  // For each place, the rank of its definition.
  for (const outputs::Part* part : parts) {
    std::string owner = part->name.empty()
                            ? bare_text(part->lines.front()).substr(0, part->lines.front().text.find(" = "))
                            : part->name;
    for (const OutputLine& line : part->lines) {
      for (const Mention& mention : line.mentions) {
        const outputs::Value& value = part->values[mention.value];
        if (!shapes.contains(value.key)) continue;
        const auto [first, is_new] = firsts.try_emplace(value.key, "", part);
        if (!is_new && mention.is_subject && part->name.empty()) {
          owner = first->second.first;
          defined.try_emplace(owner, defined.size());
        }
        if (!is_new) continue;
        first->second.first =
            std::to_string(std::hash<std::string>{}(owner)) + "/" + std::to_string(++mentions_by_owner[owner]);
        if (!by_place_.contains(first->second.first))
          unnamed.push_back({first->second.first, value.hint, shapes.at(value.key)});
      }
    }
  }
  // Definitions of one shape take their old names in the order in which they stand, and not that of their uses.
  std::vector<Unnamed> in_order = unnamed;
  std::ranges::stable_sort(in_order, {}, [&](const Unnamed& each) { return defined[each.place]; });
  keep_names(in_order);
  give_names(unnamed, dialect);
  for (outputs::Part* part : parts) {
    for (outputs::Value& value : part->values) {
      const auto first = firsts.find(value.key);
      if (first == firsts.end()) continue;
      value.hint = by_place_.at(first->second.first);
      value.is_global = true;
      value.is_bound = first->second.second != part;
    }
  }
}

/// A definition that is as it was keeps its name.
void GlobalNames::keep_names(const std::vector<Unnamed>& values) {
  for (const Unnamed& value : values) {
    const auto old = old_by_shape_.lower_bound(value.shape);
    if (old == old_by_shape_.end() || old->first != value.shape) continue;
    if (taken_.insert(old->second).second) by_place_[value.place] = old->second;
    old_by_shape_.erase(old);
  }
}

/// One that has changed takes the first old name of its sort that is left.
void GlobalNames::give_names(const std::vector<Unnamed>& values, const Dialect& dialect) {
  std::map<std::string_view, std::deque<std::string>> spare;
  for (const std::string& name : old_names_) {
    if (!taken_.contains(name)) spare[stem_of(name)].push_back(name);
  }
  std::map<std::string, std::size_t> counts;
  for (const Unnamed& value : values) {
    if (by_place_.contains(value.place)) continue;
    std::string name = (needs_dollar_ ? "$" : "") + variable_name(value.hint, dialect);
    const std::string stem{stem_of(name)};
    if (const auto left = spare.find(stem); left != spare.end() && !left->second.empty()) {
      name = left->second.front();
      left->second.pop_front();
    } else {
      while (taken_.contains(name) || all_.contains(name)) name = stem + std::to_string(++counts[stem]);
    }
    taken_.insert(name);
    all_.insert(name);
    by_place_[value.place] = name;
  }
}

}  // namespace checks::generate
