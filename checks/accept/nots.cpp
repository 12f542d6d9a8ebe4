#include "checks/accept/nots.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "oracle/diff/forbidden.hpp"
#include "outputs/words.hpp"

namespace checks::accept {
namespace {

struct Rename {
  std::string to;
  std::optional<DirectiveId> directive;  ///< The first that shows it.
  std::set<std::size_t> sections;
  bool is_gone_symbol = false;  ///< The old word is a name such as `@malloc`, and nowhere in the output.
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

Renames find_renames(const Items& items, std::string_view input) {
  Renames renames;
  for (const Item& item : items) {
    for (const Segment& segment : item.segments) {
      const std::string& from = segment.old_word;
      if (item.concession || from.size() < 3 || outputs::is_numbered(from) || semantics::is_digit(from.front()))
        continue;
      Rename& rename = renames.try_emplace(from, Rename{segment.text, item.source}).first->second;
      rename.sections.insert(item.section);
      rename.is_ambiguous = rename.is_ambiguous || rename.to != segment.text;
    }
  }
  for (auto& [from, rename] : renames)
    rename.is_gone_symbol = from.find_first_of("@%._") != semantics::npos && !occurs_as_word(input, from);
  return renames;
}

/// Rewords `item`. Returns the rename that applies, or null.
const Rename* apply_renames(const Renames& renames, Item& item) {
  const Rename* applied = nullptr;
  for (Segment& segment : item.segments) {
    if (segment.kind != Segment::Kind::Literal) continue;
    auto found = renames.find(segment.text);
    const bool lacks_sigil = found == renames.end();
    if (lacks_sigil) found = renames.find("@" + segment.text);
    if (found == renames.end()) continue;
    const Rename& rename = found->second;
    if (rename.is_ambiguous || (!rename.is_gone_symbol && !rename.sections.contains(item.section))) continue;
    segment = {.text = rename.to.substr(lacks_sigil && rename.to.starts_with('@') ? 1 : 0)};
    applied = &rename;
  }
  return applied;
}

/// Rewords a NOT by the first of `changes` whose old words it has.
bool apply_change(const std::vector<TextChange>& changes, Item& item) {
  for (const TextChange& change : changes) {
    const auto found = std::ranges::search(item.segments, change.from, {}, [](const Segment& segment) {
      return segment.kind == Segment::Kind::Literal ? std::string_view{segment.text} : segment.written;
    });
    if (found.empty()) continue;
    item.segments.insert(item.segments.erase(found.begin(), found.end()),
                         {.kind = Segment::Kind::Output, .text = change.to});
    return true;
  }
  return false;
}

/// Puts a copy of `guard` into each gap from the item at `first` to the one at `last` that has none, and that a NEXT or
/// a SAME does not close.
void repeat_between(const Item& guard, std::size_t first, std::size_t last, Items& items) {
  for (std::size_t at = last; at > first; --at) {
    if (!items[at].matches_output() || (items[at].kind != Kind::Plain && items[at].kind != Kind::Dag)) continue;
    std::size_t above = at - 1;
    while (above > first && !items[above].matches_output() && items[above].source != guard.source) --above;
    if (items[above].source == guard.source || (items[at].kind == Kind::Dag && items[above].kind == Kind::Dag))
      continue;
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(at), guard)->stays = false;
  }
}

}  // namespace

void keep_ranges_of_nots(const Evidence& evidence, const Items& old, Items& items) {
  for (auto guard = old.begin(); guard != old.end(); ++guard) {
    if (guard->kind != Kind::Not || guard->is_deleted) continue;
    const auto above = std::find_if(std::make_reverse_iterator(guard), old.rend(), std::mem_fn(&Item::matches_output));
    const auto below = std::find_if(guard, old.end(), std::mem_fn(&Item::matches_output));
    const bool has_above = above != old.rend();
    const bool has_below = below != old.end();
    if ((!has_above || above->stays) && (!has_below || below->stays)) continue;
    const auto index_of = [&](const Item& neighbour) {
      const auto is_it = [&](const Item& item) {
        return !item.is_deleted && item.source == neighbour.source && item.place == neighbour.place;
      };
      return static_cast<std::size_t>(std::ranges::find_if(items, is_it) - items.begin());
    };
    const oracle::diff::Section& section = evidence.alignment.outline.sections[guard->section];
    const Span range{has_above ? above->place.value_or(Span{}).end : section.lines.front().begin,
                     has_below ? below->place.value_or(Span{}).begin : section.text_end};
    const solver::NotCheck* not_check = evidence.pairer.model.gap_of(guard->source.value_or(DirectiveId{})).second;
    Item& moved = items[index_of(has_above && !above->stays ? *above : *below)];
    Item copy = *guard;
    copy.follows = moved.source;
    if (range.end < range.begin) {
      moved.concession = Concession::DeletesNot;
    } else if (not_check != nullptr && !find_forbidden(evidence.pairer, *not_check, range).empty()) {
      moved.concession = Concession::AllowsForbidden;
    } else {
      repeat_between(copy, has_above ? index_of(*above) : 0, has_below ? index_of(*below) : items.size() - 1, items);
    }
  }
}

void follow_changes_in_nots(const Evidence& evidence, Items& items) {
  if (std::ranges::count(items, Kind::Not, &Item::kind) == 0) return;
  const Renames renames = find_renames(items, evidence.input().text());
  std::map<std::vector<std::string>, const Item*> changed;
  for (const Item& item : items) {
    if (!item.changes.empty() && !item.is_deleted) changed.try_emplace(item.changes.front().from, &item);
  }
  Items result;
  for (const Item& item : items) {
    result.push_back(item);
    if (item.kind != Kind::Not || item.is_deleted) continue;
    Item twin = item;
    twin.is_reworded = true;
    const Rename* rename = apply_renames(renames, twin);
    if (rename != nullptr) twin.follows = rename->directive;
    for (const Item* model : changed | std::views::values) {
      if (apply_change(model->changes, twin)) twin.follows = model->source;
    }
    if (twin.follows == item.follows) continue;
    // A symbol that has a new name is gone for good. Other text may come back in its old form.
    const bool replaces = rename != nullptr && rename->is_gone_symbol;
    if (replaces) result.pop_back();
    twin.stays = twin.stays && replaces;
    twin.is_optional = !replaces;
    result.push_back(std::move(twin));
  }
  items = std::move(result);
}

}  // namespace checks::accept
