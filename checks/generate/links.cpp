#include "checks/generate/links.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "checks/generate/old_checks.hpp"
#include "checks/user_error.hpp"
#include "outputs/words.hpp"

namespace checks::generate {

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
                  "Generated checks cover only functions. Spell out the values in those checks, or delete them if they "
                  "no longer matter.");
}

void keep_references_literal(std::vector<outputs::Function>& functions, const MarkSet& kept) {
  std::set<std::string, std::less<>> spelled;
  for (const Mark* check : kept) {
    const std::string text = text_of(*check);
    for (semantics::Offset at; at.value() < text.size(); at = outputs::word_at(text, at).end)
      spelled.emplace(slice(text, outputs::word_at(text, at)));
  }
  if (spelled.empty()) return;
  for (outputs::Function& function : functions) {
    for (outputs::OutputLine& line : function.lines) {
      std::erase_if(line.mentions, [&](const outputs::Mention& mention) {
        const std::string_view word = slice(line.text, outputs::word_at(line.text, semantics::Offset{mention.end - 1}));
        // A local value or block means nothing outside its function.
        return !word.starts_with('%') && mention.begin > 0 && spelled.contains(word);
      });
    }
  }
}

}  // namespace checks::generate
