#include "checks/generate/run_flags.hpp"

#include <algorithm>
#include <map>

#include "checks/run_lines/shell.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::generate {
namespace {

constexpr std::string_view flag = " --match-full-lines";

/// Each word of the RUN lines.
std::vector<std::string_view> words_in(const rules::TestFile& test) {
  std::vector<std::string_view> words;
  const std::string_view script = before_end_keyword(test.text);
  for (const Mark& mark : test.marks.comments) {
    if (mark.word.data() >= script.end()) break;
    for (std::string_view rest = mark.word == "RUN" ? mark.rest : "";
         !(rest = rest.substr(std::min(rest.find_first_not_of(" \t|"), rest.size()))).empty();) {
      words.push_back(rest.substr(0, rest.find_first_of(" \t|")));
      rest.remove_prefix(words.back().size());
    }
  }
  return words;
}

/// For each call, the place in its RUN line where a flag can be added. Nothing unless each call is written out.
std::optional<std::vector<std::string_view>> places_for_flags(const rules::TestFile& test,
                                                              const std::vector<semantics::Options>& calls) {
  const auto is_as_written = [](const WrittenCall& call, const semantics::Options& made) {
    return call.check_word == "%s" && call.options.match_full_lines == made.match_full_lines;
  };
  const std::vector<std::string_view> words = words_in(test);
  std::vector<std::string_view> places;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string_view before = word + 1 != words.end() && word[1] == "%s" ? word[1] : *word;
    if (names_filecheck(*word)) places.push_back(before.substr(before.size()));
  }
  const bool is_certain = test.knows_all_prefixes && std::ranges::equal(test.script.calls, calls, is_as_written) &&
                          places.size() == calls.size();
  return is_certain ? std::optional{places} : std::nullopt;
}

}  // namespace

std::optional<std::vector<semantics::Splice>> set_full_lines(const rules::TestFile& test,
                                                             const std::vector<semantics::Options>& calls,
                                                             bool is_wanted) {
  const auto places = places_for_flags(test, calls);
  if (!places) return std::nullopt;
  std::vector<semantics::Splice> splices;
  if (is_wanted) {
    for (std::size_t call = 0; call < calls.size(); ++call) {
      if (!calls[call].match_full_lines) splices.push_back(test.editor.replace((*places)[call], std::string{flag}));
    }
    return splices;
  }
  for (const std::string_view word : words_in(test)) {
    if (word == flag.substr(1) || word == flag.substr(2))
      splices.push_back(test.editor.replace({word.data() - 1, word.size() + 1}, ""));
  }
  const bool is_done = std::ssize(splices) == std::ranges::count(calls, true, &semantics::Options::match_full_lines);
  return is_done ? std::optional{splices} : std::nullopt;
}

std::optional<std::vector<semantics::Splice>> add_own_prefixes(const rules::TestFile& test,
                                                               std::vector<semantics::Options>& calls) {
  const auto places = places_for_flags(test, calls);
  if (!places) return std::nullopt;
  std::map<std::string, std::size_t> readers;
  for (semantics::Options& call : calls) {
    for (const std::string_view prefix : semantics::parse::check_prefixes(call)) ++readers[std::string{prefix}];
  }
  std::vector<semantics::Splice> splices;
  for (std::size_t index = 0; index < calls.size(); ++index) {
    std::vector<std::string>& prefixes = calls[index].check_prefixes;
    if (std::ranges::any_of(prefixes, [&](const std::string& prefix) { return readers[prefix] == 1; })) continue;
    const std::string flags = prefixes.empty() ? " --check-prefixes=CHECK," : " --check-prefix=";
    if (prefixes.empty()) prefixes.emplace_back("CHECK");
    std::string own = prefixes.front() + std::to_string(index + 1);
    while (semantics::contains(test.text, own) || readers.contains(own)) own += "X";
    prefixes.push_back(own);
    splices.push_back(test.editor.replace((*places)[index], flags + own));
  }
  return splices;
}

}  // namespace checks::generate
