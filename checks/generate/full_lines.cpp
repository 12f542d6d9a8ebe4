#include "checks/generate/full_lines.hpp"

#include <algorithm>

#include "checks/run_lines/shell.hpp"
#include "semantics/find.hpp"

namespace checks::generate {
namespace {

constexpr std::string_view flag = " --match-full-lines";

/// Each word of the RUN lines.
std::vector<std::string_view> words_in(const rules::TestFile& test) {
  std::vector<std::string_view> words;
  for (const Mark& mark : test.marks.comments) {
    for (std::string_view rest = mark.word == "RUN" ? mark.rest : "";
         !(rest = rest.substr(std::min(rest.find_first_not_of(" \t|"), rest.size()))).empty();) {
      words.push_back(rest.substr(0, rest.find_first_of(" \t|")));
      rest.remove_prefix(words.back().size());
    }
  }
  return words;
}

}  // namespace

std::optional<std::vector<semantics::Splice>> set_full_lines(const rules::TestFile& test,
                                                             const std::vector<semantics::Options>& calls,
                                                             bool is_wanted) {
  const std::vector<WrittenCall>& written = test.script.calls;
  const std::vector<std::string_view> words = words_in(test);
  const auto is_as_written = [](const WrittenCall& call, const semantics::Options& made) {
    return call.check_word == "%s" && call.options.match_full_lines == made.match_full_lines;
  };
  if (!test.knows_all_prefixes || !std::ranges::equal(written, calls, is_as_written) ||
      std::ranges::count_if(words, names_filecheck) != std::ssize(calls))
    return std::nullopt;

  std::vector<semantics::Splice> splices;
  auto call = calls.begin();
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!is_wanted && (*word == flag.substr(1) || *word == flag.substr(2)))
      splices.push_back(test.editor.replace({word->data() - 1, word->size() + 1}, ""));
    if (!is_wanted || !names_filecheck(*word) || (call++)->match_full_lines) continue;
    const std::string_view before = word + 1 != words.end() && word[1] == "%s" ? word[1] : *word;
    splices.push_back(test.editor.replace(before.substr(before.size()), std::string{flag}));
  }
  const bool is_done =
      is_wanted || std::ssize(splices) == std::ranges::count(calls, true, &semantics::Options::match_full_lines);
  return is_done ? std::optional{splices} : std::nullopt;
}

}  // namespace checks::generate
