#include "checks/rules/lint/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "semantics/find.hpp"

namespace checks::rules {
namespace {

using semantics::equal_ignoring_case;
using semantics::is_upper;
using semantics::npos;

constexpr std::array<std::string_view, 6> suffixes{"NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY"};

/// Whether the difference is surely a typo: two letters swapped, or one doubled. A letter that is added or changed may
/// instead make another valid prefix, as in `CHECKT` or `CHECK-NOEXT`.
bool is_typing_slip(std::string_view written, std::string_view meant) {
  std::string undoubled{written};
  undoubled.erase(std::ranges::unique(undoubled).begin(), undoubled.end());
  return is_one_slip(written, meant) && (std::ranges::is_permutation(written, meant) || undoubled == meant);
}

/// Whether `written` lacks one letter of `meant`, other than the first. Authors write `HECK:` to disable a check.
bool lacks_a_letter(std::string_view written, std::string_view meant) {
  return written.size() + 1 == meant.size() && written.front() == meant.front() && is_one_slip(written, meant);
}

/// Guesses which suffix was meant by `tail`, the text after an enabled prefix: `_NEXT` in `CHECK_NEXT`, for example.
std::optional<Misspelling> judge_tail(std::string_view prefix, std::string_view tail) {
  const auto with = [&](std::string_view suffix) { return fmt::format("{}-{}", prefix, suffix); };
  const std::string_view name = tail.substr(std::min(tail.find_first_not_of("-_"), tail.size()));
  if (name.empty()) return Misspelling{std::string{prefix}, false};
  for (const std::string_view suffix : suffixes) {
    if (equal_ignoring_case(name, suffix)) return Misspelling{with(suffix), true};
  }
  if (std::string_view count = name; semantics::consume(count, "COUNT")) {
    count.remove_prefix(std::min(count.find_first_not_of("-_"), count.size()));
    if (count.empty() || semantics::is_digit(count.front())) {
      const bool is_number = !count.empty() && std::ranges::all_of(count, semantics::is_digit);
      return Misspelling{is_number ? with("COUNT-").append(count) : "", is_number, count.empty()};
    }
  }
  for (const std::string_view suffix : suffixes) {
    const std::string_view second = name.substr(std::min(suffix.size() + 1, name.size()));
    if (name == std::string{suffix} + "-LITERAL") return Misspelling{with(suffix) + "{LITERAL}", true};
    if (name.starts_with(suffix) && (std::ranges::count(suffixes, second) > 0 || second.starts_with("COUNT-")) &&
        name[suffix.size()] == '-') {
      return Misspelling{second == suffix ? with(suffix) : "", second == suffix, false, second == "SAME"};
    }
  }
  const auto is_like = [&](std::string_view suffix) { return is_one_slip(name, suffix); };
  if (const auto like = std::ranges::find_if(suffixes, is_like); like != suffixes.end() && tail != name) {
    // TEXT, NAME, SME and NOP are words of their own, and may well end a prefix. NET is as near to NOT as to NEXT.
    const bool is_no_word = is_typing_slip(name, *like) || (like->size() > 4 && name.size() <= like->size()) ||
                            (*like == "NEXT" && lacks_a_letter(name, *like));
    return Misspelling{with(*like), name == "NXT" || (is_no_word && std::ranges::count_if(suffixes, is_like) == 1),
                       !is_no_word};
  }
  constexpr std::array<std::string_view, 8> invented{"LITERAL",  "LINE",      "NEXTLINE", "NEXT-LINE",
                                                     "SAMELINE", "SAME-LINE", "ONCE",     "NEVER"};
  return std::ranges::count(invented, name) > 0 ? std::optional{Misspelling{"", false, true}} : std::nullopt;
}

/// Finds a count without COUNT, as in `CHECK-3` and `CHECK-TIMES-3`. Tests also number their prefixes, and name them
/// for widths such as 8 and 32.
std::optional<Misspelling> judge_count(const TestFile& test, const Mark& mark) {
  const std::size_t dash = mark.word.rfind('-');
  if (dash == npos || dash + 1 == mark.word.size()) return std::nullopt;
  const std::string_view count = mark.word.substr(dash + 1);
  const std::string_view head = mark.word.substr(0, dash);
  if (!std::ranges::all_of(count, semantics::is_digit)) return std::nullopt;
  const auto with_count = [&](std::string_view prefix) { return fmt::format("{}-COUNT-{}", prefix, count); };
  if (const std::size_t inner = head.rfind('-');
      inner != npos && test.enables(head.substr(0, inner)) && is_word_for_count(head.substr(inner + 1)))
    return Misspelling{with_count(head.substr(0, inner)), true};
  const auto is_numbered = [](std::string_view prefix) { return semantics::is_digit(prefix.back()); };
  if (!test.enables(head) || count.size() > 1 || count < "2" || count == "8" ||
      std::ranges::any_of(test.prefixes, is_numbered))
    return std::nullopt;
  return Misspelling{with_count(head), false, true};
}

/// Finds a suffix in the wrong place, as in `CHECK-NEXT-ARM` for the prefix CHECK-ARM.
std::optional<Misspelling> judge_inner_suffix(const TestFile& test, const Mark& mark) {
  for (const std::string_view suffix : suffixes) {
    std::string word = "-" + std::string{mark.word};
    const std::size_t at = word.find(fmt::format("-{}-", suffix));
    if (at == npos) continue;
    word = word.erase(at, suffix.size() + 1).substr(1);
    // `NOT-ARM` is a natural name for a prefix.
    if (test.enables(word)) return Misspelling{fmt::format("{}-{}", word, suffix), suffix != "NOT", suffix == "NOT"};
  }
  return std::nullopt;
}

/// Finds a suffix with no prefix, as in `LABEL:`, and takes the prefix of the nearest directive below or above.
std::optional<Misspelling> judge_bare_suffix(const TestFile& test, const Mark& mark) {
  const std::string_view name = mark.word.substr(mark.word.starts_with('-') ? 1 : 0);
  const std::vector<Mark>& live = test.marks.live;
  if (std::ranges::count(suffixes, name) == 0 || live.empty() || !test.is_led_like_directive(mark) ||
      is_prose(mark.rest) || ends_sentence(mark.pattern()) || mark.pattern().empty() != (name == "EMPTY") ||
      (name != "LABEL" && !test.is_beside_directive(mark)))
    return std::nullopt;
  const auto below = std::ranges::lower_bound(live, mark.line, {}, &Mark::line);
  const bool takes_below = below != live.end() && (name == "LABEL" || below == live.begin());
  return Misspelling{fmt::format("{}-{}", (takes_below ? *below : below[-1]).prefix, name), false, false, false,
                     test.prefixes.size() == 1};
}

}  // namespace

bool is_one_slip(std::string_view written, std::string_view meant) {
  while (!written.empty() && !meant.empty() && written.front() == meant.front()) {
    written.remove_prefix(1);
    meant.remove_prefix(1);
  }
  while (!written.empty() && !meant.empty() && written.back() == meant.back()) {
    written.remove_suffix(1);
    meant.remove_suffix(1);
  }
  if (std::ranges::any_of(written, semantics::is_digit) || std::ranges::any_of(meant, semantics::is_digit))
    return false;
  if (written.size() == 2 && meant.size() == 2) return written[0] == meant[1] && written[1] == meant[0];
  return written.size() <= 1 && meant.size() <= 1;
}

std::optional<Misspelling> judge_spelling(const TestFile& test, const Mark& mark) {
  for (const auto judge : {judge_inner_suffix, judge_bare_suffix, judge_count}) {
    if (auto found = judge(test, mark)) return found;
  }
  for (const std::string_view prefix : test.prefixes) {
    if (!mark.word.starts_with(prefix)) continue;
    if (auto found = judge_tail(prefix, mark.word.substr(prefix.size()))) return found;
  }
  for (const std::string_view prefix : test.prefixes) {
    if (!equal_ignoring_case(mark.word.substr(0, prefix.size()), prefix)) continue;
    // `Check: that it folds` is a remark, and `check:` may be a label in the code.
    const bool is_plain = mark.word.size() == prefix.size();
    const bool is_slip = std::ranges::any_of(mark.word.substr(1), is_upper);
    if (is_plain && test.is_led_like_directive(mark) && !is_prose(mark.rest) && !mark.pattern().empty() &&
        (is_slip || test.is_beside_directive(mark) || (mark.word == "check" && mark.rest.find_first_of("%{[") != npos)))
      return Misspelling{std::string{prefix}, is_slip};
    if (auto found = is_plain ? std::nullopt : judge_tail(prefix, mark.word.substr(prefix.size()));
        found && found->is_sure && !found->could_be_prefix)
      return found;
  }
  constexpr std::size_t shortest_guessed = 5;
  Names like;
  std::ranges::copy_if(test.prefixes, std::back_inserter(like), [&](std::string_view prefix) {
    return prefix.size() >= shortest_guessed && is_one_slip(mark.prefix, prefix);
  });
  if (like.empty() || is_prose(mark.rest) || ends_sentence(mark.pattern())) return std::nullopt;
  const bool is_check = like.front() == "CHECK";
  if (!is_check && !test.is_led_like_directive(mark)) return std::nullopt;
  const bool is_typo = is_typing_slip(mark.prefix, like.front()) || lacks_a_letter(mark.prefix, like.front());
  return Misspelling{std::string{like.front()}.append(mark.suffix()), like.size() == 1 && is_check && is_typo,
                     !is_check || mark.prefix.starts_with("CHECK")};
}

}  // namespace checks::rules
