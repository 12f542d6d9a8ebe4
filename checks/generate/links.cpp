#include "checks/generate/links.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "checks/generate/old_checks.hpp"
#include "checks/user_error.hpp"
#include "outputs/words.hpp"

namespace checks::generate {
namespace {

using outputs::OutputLine;
using LineSet = std::set<semantics::Line>;

void drop_mentions(const std::vector<Unreplaced>& kept, const LineSet& taken, std::vector<outputs::Part>& parts) {
  std::set<std::string, std::less<>> spelled;
  for (const Unreplaced& check : kept) {
    const std::string text = text_of(*check.mark);
    for (semantics::Offset at; at.value() < text.size(); at = outputs::word_at(text, at).end)
      spelled.emplace(slice(text, outputs::word_at(text, at)));
  }
  std::set<std::string> keys;
  for (const outputs::Part& part : parts) {
    for (const OutputLine& line : part.lines) {
      for (const outputs::Mention& mention : line.mentions) {
        const std::string_view word = slice(line.text, outputs::word_at(line.text, semantics::Offset{mention.end - 1}));
        if (spelled.contains(word) || (mention.is_subject && taken.contains(line.number)))
          keys.insert(part.values[mention.value].key);
      }
    }
  }
  keys.erase("");
  for (outputs::Part& part : parts) {
    for (OutputLine& line : part.lines)
      std::erase_if(line.mentions,
                    [&](const outputs::Mention& mention) { return keys.contains(part.values[mention.value].key); });
  }
}

/// Adds a definition for each run of `lines` that is not taken. `part` has their values.
void add_free_runs(const outputs::Part& part, std::span<const OutputLine> lines, const LineSet& taken,
                   std::vector<outputs::Part>& parts) {
  bool starts_anew = true;
  for (const OutputLine& line : lines) {
    const bool is_skipped = taken.contains(line.number) || (starts_anew && line.text.empty());
    if (starts_anew && !is_skipped)
      parts.push_back({.values = part.values,
                       .kind = part.kind == outputs::Part::Kind::Text ? part.kind : outputs::Part::Kind::Definition,
                       .symbols = part.symbols});
    if (!is_skipped) parts.back().lines.push_back(line);
    starts_anew = is_skipped;
  }
}

}  // namespace

void refuse_to_cut_links(const std::vector<Mark>& checks, const MarkSet& kept, const MarkSet& removed) {
  if (kept.empty()) return;
  std::map<std::string_view, const Mark*> definers;
  std::set<std::size_t> lines;
  const auto note_link = [&](const Mark* one, const Mark* other) {
    if (kept.contains(one) && removed.contains(other)) lines.insert(one->line.value());
  };
  for (const Mark& check : checks) {
    if (is_chained(check) && &check != checks.data()) note_link(&check - 1, &check);
    for (std::string_view rest = check.is_literal ? "" : check.rest; !rest.empty();) {
      const Part part = take_part(rest);
      if (part.kind == Part::Kind::Definition) definers[part.name] = &check;
      if (part.kind != Part::Kind::Use) continue;
      note_link(&check, definers[part.name]);
      note_link(definers[part.name], &check);
    }
  }
  if (lines.empty()) return;
  const bool is_one = lines.size() == 1;
  throw UserError(fmt::format("no generated check would replace the check{0} on line{0} {1}, and {2} tied to a check "
                              "that would be replaced, by a variable or by NEXT",
                              is_one ? "" : "s", fmt::join(lines, ", "), is_one ? "it is" : "each is"),
                  "unreplaced",
                  "Delete those checks, and generated ones will cover their lines. Or spell out the values in them.");
}

void make_room_for(const std::vector<Unreplaced>& kept, std::vector<outputs::Part>& parts) {
  if (kept.empty()) return;
  LineSet taken;
  for (const Unreplaced& check : kept) {
    if (!check.range_end) taken.insert(check.lines.begin(), check.lines.end());
  }
  drop_mentions(kept, taken, parts);
  const auto is_taken = [&](const OutputLine& line) { return taken.contains(line.number); };
  std::vector<outputs::Part> result;
  for (outputs::Part& part : parts) {
    const std::span<const OutputLine> all = part.lines;
    if (part.name.empty()) {
      add_free_runs(part, all, taken, result);
      continue;
    }
    const std::size_t before = std::ranges::any_of(all.first(part.lines_before), is_taken) ? part.lines_before : 0;
    const std::size_t after = std::ranges::any_of(all.last(part.lines_after), is_taken) ? part.lines_after : 0;
    add_free_runs(part, all.first(before), taken, result);
    outputs::Part& function = result.emplace_back(part);
    function.lines.assign(all.begin() + static_cast<std::ptrdiff_t>(before),
                          all.end() - static_cast<std::ptrdiff_t>(after));
    function.lines_before -= before;
    if (before > 0) function.lines.front().mentions.clear();
    add_free_runs(part, all.last(after), taken, result);
  }
  parts = std::move(result);
}

}  // namespace checks::generate
