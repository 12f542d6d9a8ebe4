#include "checks/rules/lint/suite_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "checks/rules/lint/spelling.hpp"
#include "semantics/lines.hpp"

namespace checks::rules {
namespace {

using semantics::contains;

/// Shorter words are often one letter away from another real word.
constexpr std::size_t shortest_word = 6;
constexpr std::size_t fewest_tests_of_common_word = 10;

/// Calls `take` with each longest run of bytes for which `is_inside` holds.
void for_each_run(std::string_view text, const auto& is_inside, const auto& take) {
  for (auto end = text.begin(); end != text.end();) {
    const auto begin = std::find_if(end, text.end(), is_inside);
    end = std::find_if_not(begin, text.end(), is_inside);
    if (begin != end) take(std::string_view{begin, end});
  }
}

void for_each_word(std::string_view text, const auto& take) {
  for_each_run(
      text, [](char c) { return semantics::is_word(c); },
      [&](std::string_view word) {
        if (word.size() >= shortest_word && std::ranges::all_of(word, semantics::is_letter)) take(word);
      });
}

void find_misspelled_nots(const TestFile& test, const SuiteFacts& suite, std::vector<Finding>& findings) {
  for (const Mark& mark : test.marks.live) {
    for (std::string_view rest = mark.kind == semantics::Kind::Not ? mark.rest : ""; !rest.empty();) {
      const Part part = take_part(rest);
      for_each_word(part.kind == Part::Kind::Text ? part.whole : "", [&](std::string_view word) {
        if (suite.word_counts.contains(word)) return;
        // A NOT often has only the start or the end of a word.
        const auto meant = std::ranges::find_if(suite.word_counts, [&](const auto& each) {
          return each.second >= fewest_tests_of_common_word && is_one_slip(word, each.first) &&
                 !contains(each.first, word) && !contains(word, each.first) && word.front() == each.first.front();
        });
        if (meant == suite.word_counts.end()) return;
        Finding& finding =
            findings.emplace_back(test.finding(Rule::MisspelledNot, mark.line, word,
                                               fmt::format("No test has {} outside a NOT, and {} have {}.",
                                                           quotation(word), meant->second, quotation(meant->first))));
        finding.mend.splices = {test.editor.replace(word, meant->first)};
      });
    }
  }
}

/// Whether a config may put it together, as in `"system-" + name`.
bool may_be_composed(std::string_view feature, const SuiteFacts& suite) {
  for (std::size_t at = feature.find_first_of("-="); at != semantics::npos; at = feature.find_first_of("-=", at + 1)) {
    if (suite.config_words.contains(feature.substr(0, at + 1)) || suite.config_words.contains(feature.substr(at)))
      return true;
  }
  return false;
}

std::string plainly_spelled(std::string_view feature) {
  std::string text = semantics::lower_case(feature);
  std::ranges::replace(text, '_', '-');
  return text;
}

void judge_feature(const TestFile& test, const SuiteFacts& suite, const Mark& mark, std::string_view feature,
                   std::vector<Finding>& findings) {
  if (suite.features.contains(feature) || suite.config_words.contains(feature) || feature == "true" ||
      feature == "false")
    return;
  const bool is_composed = may_be_composed(feature, suite);
  const auto meant = std::ranges::find_if(suite.features, [&](const std::string& each) {
    return plainly_spelled(each) == plainly_spelled(feature) || (!is_composed && is_one_slip(feature, each));
  });
  const bool is_slip = meant != suite.features.end();
  if (is_composed && !is_slip) return;
  Finding& finding =
      findings.emplace_back(test.finding(Rule::UndefinedFeature, mark.line, feature,
                                         fmt::format("No config names {}.{}", quotation(feature),
                                                     is_slip ? " Did you mean " + quotation(*meant) + "?" : "")));
  // A made-up feature is a common way to switch a test off.
  finding.is_weak = !is_slip;
}

void find_undefined_features(const TestFile& test, const SuiteFacts& suite, std::vector<Finding>& findings) {
  const auto is_in_feature = [](char c) { return !contains(" \t,()!&|", {&c, 1}); };
  for (const Mark& mark : test.marks.strays) {
    if (mark.word != "REQUIRES" || contains(mark.rest, "{{") || contains(mark.rest, "!") || contains(mark.rest, "||"))
      continue;
    for_each_run(mark.rest, is_in_feature, [&](std::string_view feature) {
      if (semantics::is_word(feature.front())) judge_feature(test, suite, mark, feature, findings);
    });
  }
}

}  // namespace

void count_words(std::string_view test, SuiteFacts& facts) {
  std::unordered_set<std::string_view> words;
  for (const std::string_view line : semantics::lines_of(test)) {
    if (!contains(line, "-NOT")) for_each_word(line, [&](std::string_view word) { words.insert(word); });
  }
  for (const std::string_view word : words) ++facts.word_counts[std::string{word}];
}

void find_words_unknown_to_suite(const TestFile& test, std::vector<Finding>& findings) {
  if (test.suite == nullptr) return;
  find_misspelled_nots(test, *test.suite, findings);
  find_undefined_features(test, *test.suite, findings);
}

}  // namespace checks::rules
