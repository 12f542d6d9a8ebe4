#include "checks/causes/suspects.hpp"

#include <algorithm>

#include "checks/causes/restructuring.hpp"
#include "checks/causes/tokens.hpp"
#include "outputs/instructions.hpp"
#include "semantics/lines.hpp"

namespace checks::causes {
namespace {

using outputs::Effect;

Tokens only_words(TokenRun tokens) {
  Tokens words;
  std::ranges::copy_if(tokens, std::back_inserter(words), outputs::has_word_byte);
  return words;
}

/// Whether one of the lines returns a value, and if so, whether that is a constant.
std::optional<bool> returns_constant(std::string_view lines) {
  for (const std::string_view line : semantics::lines_of(lines)) {
    if (outputs::effect_of(line) != Effect::Returns) continue;
    if (!names_in(line).empty()) return false;
    if (std::ranges::any_of(words_of(line), outputs::is_constant)) return true;
  }
  return std::nullopt;
}

std::optional<Suspicion> lost_effect(const Change& change) {
  std::multiset<std::string> new_operations;
  for (const std::string_view line : semantics::lines_of(change.is)) new_operations.insert(outputs::operation_of(line));
  for (const std::string_view line : semantics::lines_of(change.was)) {
    if (outputs::effect_of(line) == Effect::Acts && !new_operations.extract(outputs::operation_of(line)))
      return Suspicion{Suspicion::Kind::LostEffect, std::string{line}};
  }
  return std::nullopt;
}

std::optional<Suspicion> suspicion_of_words(const Account& account) {
  const Tokens was = words_of(account.was);
  const Tokens is = words_of(account.is);
  const std::vector<Difference> all = differences(was, is);
  if (all.empty()) return std::nullopt;
  const Difference whole = hull(all.front(), all.back());
  const Tokens old_words = only_words(whole.was);
  const Tokens new_words = only_words(whole.is);
  const auto found = [&](Suspicion::Kind kind) {
    return Suspicion{account.shared.empty() ? kind : Suspicion::Kind::Exception,
                     std::string{semantics::trim(text_of(whole.was))}, std::string{semantics::trim(text_of(whole.is))}};
  };
  constexpr std::size_t most_swapped = 8;
  if (old_words.size() > 1 && old_words.size() <= most_swapped && old_words != new_words &&
      std::ranges::is_permutation(old_words, new_words))
    return found(Suspicion::Kind::Swapped);
  if (old_words.size() > 1 || new_words.size() > 1 || old_words == new_words) return std::nullopt;
  const bool are_constants = old_words.size() == new_words.size() && outputs::is_constant(old_words.front()) &&
                             outputs::is_constant(new_words.front());
  return found(are_constants ? Suspicion::Kind::OtherConstant : Suspicion::Kind::OtherWord);
}

}  // namespace

std::vector<Gist> remainders_of(const Change& change, const Account& account) {
  if (change.regex.empty()) return {change.gist};
  const Tokens was = words_of(account.was);
  const Tokens is = words_of(account.is);
  std::vector<Gist> gists;
  for (const Difference& each : differences(was, is))
    gists.push_back({.operation = outputs::operation_of(change.was),
                     .before = std::string{text_of(each.was)},
                     .after = std::string{text_of(each.is)}});
  return gists;
}

std::optional<Suspicion> suspicion_of(const Change& change, const Account& account) {
  if (account.is_complete) return std::nullopt;
  if (change.gist.op == oracle::Edit::Op::Forbidden)
    return Suspicion{Suspicion::Kind::ViolatedNot, "", change.gist.after};
  const std::optional<bool> was_constant = returns_constant(change.was);
  const std::optional<bool> is_constant = returns_constant(change.is);
  if (was_constant && is_constant && was_constant != is_constant)
    return Suspicion{*is_constant ? Suspicion::Kind::Folded : Suspicion::Kind::StoppedFolding};
  return change.regex.empty() ? lost_effect(change) : suspicion_of_words(account);
}

}  // namespace checks::causes
