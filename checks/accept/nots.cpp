#include "checks/accept/nots.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "outputs/words.hpp"

namespace checks::accept {
namespace {

struct Rename {
  std::string to;
  std::optional<DirectiveId> directive;  ///< The first that shows it.
  std::set<std::size_t> sections;
  bool is_symbol = false;
  bool is_ambiguous = false;
};

using Renames = std::map<std::string, Rename, std::less<>>;

bool occurs_as_word(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != semantics::npos; at = text.find(word, at + 1)) {
    if (!outputs::is_inside_word(text, Offset{at}) && !outputs::is_inside_word(text, Offset{at + word.size()}))
      return true;
  }
  return false;
}

Renames find_renames(const Items& items) {
  Renames renames;
  for (const Item& item : items) {
    for (const Segment& segment : item.segments) {
      const std::string& from = segment.old_word;
      if (from.size() < 3 || (from.front() != '@' && !semantics::is_letter(from.front()))) continue;
      Rename& rename = renames.try_emplace(from, Rename{segment.text, item.source}).first->second;
      rename.sections.insert(item.section);
      rename.is_symbol = from.find_first_of("@._") != semantics::npos;
      rename.is_ambiguous = rename.is_ambiguous || rename.to != segment.text;
    }
  }
  return renames;
}

/// Rewords `item`. Returns the rename that applies, or null.
const Rename* apply_renames(const Renames& renames, std::string_view input, Item& item) {
  const Rename* applied = nullptr;
  for (Segment& segment : item.segments) {
    if (segment.kind != Segment::Kind::Literal) continue;
    auto found = renames.find(segment.text);
    const bool lacks_sigil = found == renames.end();
    if (lacks_sigil) found = renames.find("@" + segment.text);
    if (found == renames.end()) continue;
    const auto& [from, rename] = *found;
    if (rename.is_ambiguous || (!rename.is_symbol && !rename.sections.contains(item.section)) ||
        occurs_as_word(input, from))
      continue;
    segment = {.text = rename.to.substr(lacks_sigil && rename.to.starts_with('@') ? 1 : 0)};
    applied = &rename;
  }
  return applied;
}

}  // namespace

void rename_in_nots(const Evidence& evidence, Items& items) {
  const Renames renames = find_renames(items);
  if (renames.empty()) return;
  Items result;
  for (Item& item : items) {
    Item renamed = item.kind == Kind::Not && !item.is_deleted ? item : Item{};
    const Rename* rename = apply_renames(renames, evidence.input().text(), renamed);
    if (rename == nullptr || !rename->is_symbol) result.push_back(std::move(item));
    if (rename == nullptr) continue;
    renamed.stays = renamed.stays && rename->is_symbol;
    renamed.is_reworded = true;
    renamed.follows = rename->directive;
    result.push_back(std::move(renamed));
  }
  items = std::move(result);
}

}  // namespace checks::accept
