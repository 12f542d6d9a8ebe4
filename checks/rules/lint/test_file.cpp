#include "checks/rules/lint/test_file.hpp"

#include <algorithm>
#include <array>

#include "semantics/parse/scanner.hpp"

namespace checks::rules {
namespace {

void add_new(Names& names, std::string_view name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

}  // namespace

TestFile::TestFile(const semantics::Source& saved, const std::vector<semantics::Options>& known_calls,
                   const Selection& selection)
    : source(saved),
      text(saved.text()),
      editor(saved),
      script(read_script(text)),
      calls(known_calls),
      extra_prefixes(selection.extra_prefixes),
      dialect(selection.dialect),
      suite(selection.suite) {
  if (!script.has_run_lines) read_rustc_directives(text, script);
  if (dialect == Dialect::Guessed && script.names_python_filecheck) dialect = Dialect::Python;
  if (dialect == Dialect::Guessed && (!script.has_bare_substitution || !calls.empty() || !script.calls.empty()))
    dialect = Dialect::Llvm;
  for (const WrittenCall& call : script.calls) calls.push_back(call.options);
  knows_all_prefixes = (script.has_run_lines || script.is_for_rustc) && !script.may_hide_calls &&
                       std::ranges::all_of(script.calls, &WrittenCall::is_certain);
  if (calls.empty() || (!knows_all_prefixes && known_calls.empty())) calls.emplace_back();
  Names comment_prefixes;
  for (const semantics::Options& options : calls) {
    for (const std::string_view prefix : semantics::parse::check_prefixes(options)) add_new(prefixes, prefix);
    for (const std::string_view prefix : semantics::parse::comment_prefixes(options)) add_new(comment_prefixes, prefix);
  }
  for (const std::string& prefix : extra_prefixes) add_new(prefixes, prefix);
  for (const char* always : {"RUN", "COM"}) add_new(comment_prefixes, always);
  marks = scan(text, prefixes, comment_prefixes);
  for (const std::vector<Mark>* list : {&marks.live, &marks.comments}) {
    for (const Mark& mark : *list) add_new(leads_, mark.lead);
  }
}

bool TestFile::is_beside_directive(const Mark& mark) const {
  const auto near = std::ranges::lower_bound(marks.live, mark.line - 1, {}, &Mark::line);
  return near != marks.live.end() && near->line <= mark.line + 1;
}

bool TestFile::is_directive_or_run_line(semantics::Line line) const {
  return std::ranges::binary_search(marks.live, line, {}, &Mark::line) ||
         std::ranges::binary_search(marks.comments, line, {}, &Mark::line);
}

Finding TestFile::finding(Rule rule, semantics::Line line, std::string_view at, std::string message) const {
  const std::string_view before{text.begin(), at.begin()};
  return {.rule = rule,
          .line = line,
          .column = before.size() - before.rfind('\n'),
          .message = std::move(message),
          .length = at.size()};
}

Finding TestFile::run_line_finding(Rule rule, semantics::Line line, std::string message) const {
  const std::string_view written = source.text_of(line);
  return finding(rule, line, written.substr(written.find("RUN:"), 3), std::move(message));
}

bool ends_sentence(std::string_view text) {
  const auto is_in_words = [](char c) { return semantics::is_letter(c) || c == ' ' || c == ','; };
  return text.size() > 4 && text.ends_with('.') && std::ranges::all_of(text.substr(0, text.size() - 1), is_in_words);
}

bool reports_on_stderr(std::string_view tool) {
  constexpr std::array<std::string_view, 15> compilers{"opt",     "llc",      "llvm-mc",  "llvm-as", "llvm-link",
                                                       "ld.lld",  "lld-link", "wasm-ld",  "gcc",     "clang",
                                                       "clang++", "clangxx",  "clang-cl", "flang",   "rustc"};
  semantics::consume(tool, "%");
  return std::ranges::count(compilers, tool) > 0 || semantics::starts_with_any(tool, {"clang_", "flang_"}) ||
         tool.ends_with("-opt") || tool.ends_with("-translate");
}

bool is_word_for_count(std::string_view word) {
  return word == "COUNT" || word == "TIMES" || word == "REPEAT" || word == "COUNTS";
}

bool is_prose(std::string_view text) {
  constexpr std::array<std::string_view, 40> common_words{
      "the",   "is",     "are",       "was",        "be",     "has",   "have",     "does", "doesn't", "don't",
      "can",   "cannot", "can't",     "will",       "should", "must",  "we",       "it",   "this",    "that",
      "these", "which",  "when",      "because",    "but",    "also",  "only",     "of",   "an",      "lines",
      "line",  "checks", "directive", "directives", "uses",   "needs", "supports", "here", "below",   "above"};
  if (text.find("{{") != std::string_view::npos || text.find("[[") != std::string_view::npos) return false;
  for (text = semantics::trim_left(text); !text.empty(); text = semantics::trim_left(text)) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    if (std::ranges::count(common_words, semantics::lower_case(word.substr(0, word.find_last_not_of(".,") + 1))) > 0)
      return true;
  }
  return false;
}

}  // namespace checks::rules
