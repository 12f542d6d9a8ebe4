#include "playground/engine.hpp"

#include <algorithm>
#include <cstring>

#include "cases/cases.hpp"
#include "command_line/filecheck_flags.hpp"
#include "command_line/words.hpp"
#include "playground/analysis.hpp"
#include "report/error.hpp"
#include "report/page/frame.hpp"
#include "report/pair/hunt.hpp"
#include "theorems/quiz.hpp"

namespace playground {
namespace {

using checks::UserError;
using report::json::Json;

/// Answers should keep up with typing.
constexpr std::chrono::seconds patience{3};
constexpr std::size_t most_bytes = 1'000'000;
constexpr report::Style style{.coloured = true};

command_line::FileCheckFlags flags_in(const Json& request) {
  const std::vector<std::string> words = command_line::split_words(request.at("flags").get<std::string>());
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

semantics::Source source_in(const Json& request, const char* name) {
  semantics::Source source{name, request.at(name)};
  if (source.text().size() > most_bytes)
    throw UserError("the playground takes at most 1 MB of checks, and 1 MB of input", "limit",
                    "The whycheck program takes much more.");
  return source;
}

checks::Pair pair_in(const Json& request, bool needs_input) {
  const command_line::FileCheckFlags flags = flags_in(request);
  checks::Pair pair{source_in(request, "checks"), flags.options, "checks"};
  if (!needs_input) return pair;
  pair.set_input(source_in(request, "input"));
  if (pair.saved_input().text().empty() && !flags.allow_empty)
    throw UserError("the input is empty, which FileCheck refuses", "empty-input",
                    "Type some output to check, or add the flag --allow-empty.");
  return pair;
}

Json hunt(const checks::Pair& pair, semantics::Deadline deadline) {
  report::HuntReport report{.result = oracle::hunt::hunt({.file = pair.file(), .deadline = deadline})};
  for (const oracle::hunt::Find& find : report.result.finds) {
    checks::Pair judged{pair.draft().saved(), pair.file().options};
    judged.set_input({"input", find.input});
    report.described.push_back(report::describe_find(judged, find.explanation, find, style));
  }
  if (report.described.empty()) return {{"input", nullptr}, {"message", report::render_text(pair, report, {})}};
  return {{"input", report.described.front().input},
          {"message", "This input meets every check, and FileCheck fails on it."}};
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
    // A missing colon may be the very reason why FileCheck refuses the checks, so these come first.
    reply["findings"] = findings_in(source_in(request, "checks"), flags_in(request).options);
    reply.update(analyse(pair_in(request, true), deadline, request.value("columns", style.columns)));
  } else if (kind == "hunt") {
    reply = hunt(pair_in(request, false), deadline);
  } else if (kind == "smt2") {
    reply["text"] = smt2_of(pair_in(request, true), deadline);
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
