#include "playground/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "cases/cases.hpp"
#include "checks/run_lines/run_lines.hpp"
#include "command_line/filecheck_flags.hpp"
#include "command_line/words.hpp"
#include "oracle/hunt/hunt.hpp"
#include "playground/analysis.hpp"
#include "report/error.hpp"
#include "report/page/frame.hpp"
#include "semantics/option_flags.hpp"
#include "theorems/quiz.hpp"

namespace playground {
namespace {

using checks::UserError;
using report::json::Json;

/// Answers should keep up with typing.
constexpr std::chrono::seconds patience{3};
constexpr std::size_t most_bytes = 1'000'000;
constexpr report::Style style{.coloured = true};

semantics::Source source_in(const Json& request, const char* name) {
  semantics::Source source{name, request.at(name)};
  if (source.text().size() > most_bytes)
    throw UserError("the playground takes at most 1 MB of checks, and 1 MB of input", "limit",
                    "The whycheck program takes much more.");
  return source;
}

/// The FileCheck calls that the checks' own RUN lines make on them.
std::vector<checks::WrittenCall> calls_in(const Json& request) {
  std::vector<checks::WrittenCall> calls = checks::read_script(source_in(request, "checks").text()).calls;
  std::erase_if(calls, [](const checks::WrittenCall& call) { return !may_read_own_file(call, "checks"); });
  return calls;
}

/// The flags of the chosen RUN line, and then those that were typed. A typed prefix replaces the RUN line's.
std::vector<std::string> words_in(const Json& request) {
  const std::vector<std::string> typed = command_line::split_words(request.at("flags").get<std::string>());
  const std::vector<checks::WrittenCall> calls = calls_in(request);
  const std::size_t chosen = request.value("run", 0U);
  semantics::Options options = calls.empty() ? semantics::Options{} : calls[chosen < calls.size() ? chosen : 0].options;
  if (std::ranges::any_of(typed, [](std::string_view word) { return semantics::contains(word, "-check-prefix"); }))
    options.check_prefixes.clear();
  std::vector<std::string> words = as_flags(options);
  words.insert(words.end(), typed.begin(), typed.end());
  return words;
}

command_line::FileCheckFlags flags_in(const Json& request) {
  const std::vector<std::string> words = words_in(request);
  command_line::FileCheckFlags flags;
  flags.options.release = command_line::release_in(words, flags.options.release);
  command_line::ParsedWords parsed = parse_words(words, flags.whole_table(), "FileCheck");
  if (!parsed.unknown.empty())
    throw UserError("FileCheck has no flag '" + parsed.unknown.front() + "'", "usage",
                    parsed.errors.back().starts_with("Did you") ? parsed.errors.back() : "");
  if (parsed.positional) throw UserError("'" + *parsed.positional + "' is not a flag");
  if (parsed.errors.empty()) parsed.errors = flags.complaints();
  if (parsed.errors.empty()) return flags;
  std::string_view message = parsed.errors.front();
  semantics::consume(message, "error: ");
  throw UserError(std::string{message});
}

checks::Pair pair_in(const Json& request, bool may_be_empty = false) {
  const command_line::FileCheckFlags flags = flags_in(request);
  checks::Pair pair{source_in(request, "checks"), flags.options, "checks"};
  pair.set_input(source_in(request, "input"));
  if (pair.saved_input().text().empty() && !flags.allow_empty && !may_be_empty)
    throw UserError("the input is empty, which FileCheck refuses", "empty-input",
                    "Type some output to check, or add the flag --allow-empty.");
  return pair;
}

/// An edit of the user's own input is easier to recognise than a made-up one, so it is tried first.
Json hunt(const checks::Pair& pair, semantics::Deadline deadline) {
  oracle::hunt::Result result =
      oracle::hunt::hunt({.file = pair.file(), .real_input = &pair.input(), .deadline = deadline});
  const bool is_edit = !result.finds.empty();
  if (is_edit && result.finds.front().edits.lines == 0)
    return {{"message", "FileCheck is misled by this very input, so there is nothing to hunt for."}};
  if (!is_edit) result = oracle::hunt::hunt({.file = pair.file(), .deadline = deadline});
  if (result.outcome == oracle::hunt::Outcome::Proved)
    return {{"message",
             "No input can mislead FileCheck here. With only plain CHECKs of plain text, the first match is always as "
             "good as any."}};
  if (result.finds.empty())
    return {{"message", "No input was found that misleads FileCheck, which does not prove that there is none."}};
  const oracle::hunt::Find& find = result.finds.front();
  return {{"input", find.input},
          {"message", fmt::format("{} FileCheck fails on it, though it meets every check{}.",
                                  is_edit ? "This is your input, with a small edit that no compiler need ever print."
                                          : "This input is made up from the patterns.",
                                  find.explanation.doubts.empty() ? "" : ", if only on a doubtful reading")}};
}

std::string smt2_of(const checks::Pair& pair, semantics::Deadline deadline) {
  const solver::Solution solution = solver::solve(pair.file(), pair.input().text(), {.deadline = deadline});
  std::optional<std::string> text = to_smt2(pair.file(), pair.input(), solution, deadline);
  if (!text) throw UserError("the formula is too large to write out", "limit");
  return std::move(*text);
}

template <class Choice>
Choice choice_in(const Json& request, const char* field, std::span<const std::string_view> names) {
  const auto name = std::ranges::find(names, request.at(field).get<std::string>());
  return static_cast<Choice>(name == names.end() ? 0 : name - names.begin());
}

/// A problem, and the marks for any `answers` in the request.
Json drill(const Json& request) {
  const theorems::Problem problem = make_problem(
      request.at("seed"), choice_in<theorems::Difficulty>(request, "difficulty", theorems::difficulty_names),
      choice_in<theorems::Topic>(request, "topic", theorems::topic_names));
  const theorems::Quiz quiz{problem};
  std::vector<std::string> typed = request.at("answers");
  typed.resize(quiz.questions.size());
  Json questions = Json::array();
  for (const theorems::Question& each : quiz.questions) {
    const theorems::Mark mark = each.mark(typed[questions.size()]);
    questions.push_back({{"text", each.text},
                         {"help", each.help},
                         {"answer", each.answer},
                         {"isUnderstood", mark != theorems::Mark::NotUnderstood},
                         {"isRight", mark == theorems::Mark::Right}});
  }
  return {{"checks", problem.checks}, {"input", problem.input}, {"questions", questions}};
}

void fill(const Json& request, Json& reply) {
  const std::string kind = request.at("kind");
  const semantics::Deadline deadline = semantics::deadline_after(patience);
  if (kind == "analyse") {
    reply["runs"] = report::json::array_of(calls_in(request), [](const checks::WrittenCall& call) {
      return Json{{"line", call.line.value()},
                  {"flags", checks::shell_line(as_flags(call.options))},
                  {"isCertain", call.is_certain}};
    });
    // A missing colon may be the very reason why FileCheck refuses the checks, so these come first.
    reply["findings"] =
        findings_in(source_in(request, "checks"), source_in(request, "input"), flags_in(request).options);
    reply.update(analyse(pair_in(request), deadline));
  } else if (kind == "hunt") {
    reply = hunt(pair_in(request, true), deadline);
  } else if (kind == "smt2") {
    reply["text"] = smt2_of(pair_in(request), deadline);
  } else if (kind == "drill") {
    reply = drill(request);
  } else {
    reply["cases"] = report::json::array_of(cases::all(), [](const cases::Case& each) {
      return Json{{"name", each.name}, {"checks", each.check}, {"input", each.input}};
    });
  }
}

}  // namespace

std::string answer(std::string_view request) {
  Json reply = Json::object();
  const auto fail = [&](const UserError& error) {
    reply["errorHtml"] = report::coloured_html(report::render_error(error, "error", style));
  };
  try {
    fill(Json::parse(request), reply);
  } catch (const Json::exception&) {
    fail(UserError{"the text is not valid Unicode"});
  } catch (const std::logic_error& bug) {
    fail(UserError{std::string{"a bug in whycheck: "} + bug.what(), "internal"});
  } catch (const std::exception&) {
    fail(checks::current_error());
  }
  return report::json::text_of(reply);
}

}  // namespace playground

char* whycheck_answer(const char* request) {
  const std::string text = playground::answer(request);
  return static_cast<char*>(std::memcpy(new char[text.size() + 1], text.c_str(), text.size() + 1));
}

void whycheck_free(const char* text) { delete[] text; }
