#include "checks/causes/old_code.hpp"

#include <set>

#include "checks/causes/tokens.hpp"
#include "outputs/instructions.hpp"

namespace checks::causes {
namespace {

using Op = oracle::Edit::Op;

/// A check may spell out `scalar.ph:`, and call that block `[[SCALAR_PH]]` in a branch.
std::string likeness_of(std::string_view label) {
  std::string text = semantics::lower_case(label);
  std::erase_if(text, [](char c) { return !semantics::is_letter(c); });
  return text.empty() ? std::string{label.substr(label.starts_with('%') ? 1 : 0)} : text;
}

bool are_alike(std::string_view one, std::string_view other, const DefinitionOf& definition_of, std::size_t depth) {
  const Tokens first = words_of(one.substr(outputs::subject_of(one).size()));
  const Tokens second = words_of(other.substr(outputs::subject_of(other).size()));
  const auto is_same = [&](std::string_view word, std::string_view counterpart) {
    return word == counterpart ||
           (depth > 0 && word.starts_with('%') && counterpart.starts_with('%') &&
            are_alike(definition_of(word), definition_of(counterpart), definition_of, depth - 1));
  };
  return !one.empty() && outputs::effect_of(one) == outputs::Effect::None && outputs::opcode_of(one) != "alloca" &&
         std::ranges::equal(first, second, is_same);
}

}  // namespace

std::vector<std::optional<std::size_t>> find_unreachable(std::span<const oracle::Edit> edits,
                                                         std::span<const std::string> old_lines) {
  std::vector<std::optional<std::size_t>> firsts(edits.size());
  std::set<std::string> untaken;
  for (std::size_t index = 0; index < edits.size(); ++index) {
    const std::string& line = old_lines[index];
    if (const std::string_view target = outputs::untaken_target(line); !target.empty())
      untaken.insert(likeness_of(target));
    if (edits[index].op != Op::Missing || !edits[index].function.empty()) continue;
    const bool goes_on =
        index > 0 && edits[index - 1].op == Op::Missing && edits[index].line <= edits[index - 1].line + 2;
    if (goes_on && firsts[index - 1]) {
      firsts[index] = firsts[index - 1];
    } else if (const std::string_view label = outputs::without_predecessors(line);
               label.ends_with(':') && untaken.erase(likeness_of(label.substr(0, label.size() - 1))) > 0) {
      // The diff takes the branch above for gone if the last one of the blocks reads like what it has become.
      const bool has_branch = goes_on && !outputs::untaken_target(old_lines[index - 1]).empty();
      firsts[index] = index - (has_branch ? 1 : 0);
      if (has_branch) firsts[index - 1] = firsts[index];
    }
  }
  return firsts;
}

bool compute_the_same(std::string_view one, std::string_view other, const DefinitionOf& definition_of) {
  constexpr std::size_t most_depth = 3;
  return are_alike(one, other, definition_of, most_depth);
}

}  // namespace checks::causes
