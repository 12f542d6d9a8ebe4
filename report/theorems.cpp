#include "report/theorems.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "cases/cases.hpp"
#include "report/json_parts.hpp"
#include "semantics/lines.hpp"
#include "semantics/printable.hpp"
#include "theorems/random/vocabulary.hpp"

namespace report {
namespace {

using semantics::printable;
using theorems::Experiment;
using theorems::RandomCase;

/// In the notation of `printf`, so that every byte can be seen, and the file can be made again.
std::string as_printf(std::string_view bytes) {
  std::string text = "'";
  for (const char c : bytes) {
    if (c == '\n' || c == '\r') {
      text += c == '\n' ? "\\n" : "\\r";
    } else if (c < ' ' || c > '~' || c == '\'' || c == '\\' || c == '%' || (c == '-' && text.size() == 1)) {
      text += fmt::format("\\{:03o}", semantics::byte_of(c));
    } else {
      text += c;
    }
  }
  return text + "'";
}

std::string show(const RandomCase& test_case) {
  std::string text =
      "    checks  " + as_printf(test_case.checks()) + "\n    input   " + as_printf(test_case.input) + "\n";
  if (!test_case.flags().empty()) text += fmt::format("    flags   '{}'\n", fmt::join(test_case.flags(), "' '"));
  return text;
}

std::string show(const theorems::Theorem& theorem, const Experiment& experiment, const Style& style) {
  const std::size_t tried = experiment.small.tried + experiment.random.tried;
  if (experiment.counterexample) {
    const std::string lead = experiment.dropped != nullptr ? std::string{experiment.dropped->without} + ", a" : "A";
    return style.wrap(fmt::format("{} counterexample turned up at case {}. {}", lead, tried,
                                  experiment.counterexample->failure),
                      2) +
           show(experiment.counterexample->shrunk);
  }
  if (experiment.dropped != nullptr)
    return style.wrap(fmt::format("{}, no counterexample turned up in {} cases.", experiment.dropped->without, tried),
                      2);
  const std::string small_cases = theorem.own_small_cases.empty()
                                      ? fmt::format(
                                            "every case of up to {} directives with the pattern `a` or `b`, on up to "
                                            "{} bytes of `a`, `b` and line breaks",
                                            theorems::exhaustive_directives, theorems::exhaustive_bytes)
                                      : std::string{theorem.own_small_cases};
  return style.wrap(fmt::format("{}: {} tried, {} met the hypotheses", small_cases, experiment.small.tried,
                                experiment.small.met_hypotheses),
                    2) +
         fmt::format("  random cases: {} tried, {} met the hypotheses\n", experiment.random.tried,
                     experiment.random.met_hypotheses);
}

/// A named case's checks beside its input.
std::string side_by_side(std::string_view name, const Style& style) {
  const cases::Case& known = *std::ranges::find(cases::all(), name, &cases::Case::name);
  std::vector<std::string_view> checks = semantics::lines_of(known.check);
  std::erase_if(checks, [](std::string_view line) { return line.starts_with("COM:"); });
  std::vector<std::string_view> input = semantics::lines_of(known.input);
  const std::size_t width = std::ranges::max(checks, {}, &std::string_view::size).size();
  checks.resize(std::max(checks.size(), input.size()));
  input.resize(checks.size());
  std::string text;
  for (std::size_t row = 0; row < checks.size(); ++row)
    text += fmt::format("      {:{}}  {}{}{}\n", checks[row], width, style.paint(Colour::Dim, "|"),
                        input[row].empty() ? "" : " ", input[row]);
  return text;
}

std::string_view conclusion(const TheoremReport& report) {
  if (report.holds()) {
    return report.theorem.asserts_counterexamples ? "tested: each counterexample was found by search"
                                                  : "tested: no counterexample";
  }
  const bool is_weakened = !report.theorem.asserts_counterexamples && report.experiments.front().dropped != nullptr;
  return is_weakened ? "false without its hypotheses" : "FAILED: this is a bug in whycheck";
}

std::string show(const theorems::Answer& answer) {
  return fmt::format("exits with {}{}", answer.status,
                     answer.error_line ? fmt::format(" and blames line {}", answer.error_line->value()) : "");
}

std::size_t agreed_in_all(const theorems::Tally& tally) {
  return std::accumulate(tally.agreed.begin(), tally.agreed.end(), std::size_t{0});
}

json::Json as_json(const RandomCase& test_case) {
  return {{"checks", test_case.checks()}, {"input", test_case.input}, {"flags", test_case.flags()}};
}

json::Json as_json(const Experiment& experiment) {
  const auto count = [](theorems::Count each) {
    return json::Json{{"tried", each.tried}, {"met_hypotheses", each.met_hypotheses}};
  };
  json::Json counterexample;
  if (experiment.counterexample) {
    counterexample = as_json(experiment.counterexample->shrunk);
    counterexample["message"] = experiment.counterexample->failure;
  }
  return {{"dropped", experiment.dropped != nullptr ? json::Json(experiment.dropped->name) : json::Json(nullptr)},
          {"exhaustive", count(experiment.small)},
          {"random", count(experiment.random)},
          {"counterexample", counterexample}};
}

}  // namespace

bool TheoremReport::holds() const {
  return std::ranges::equal(verdicts, theorem.examples, {}, {}, &theorems::WorkedExample::verdict) &&
         std::ranges::all_of(experiments, [&](const Experiment& each) {
           return each.counterexample.has_value() == theorem.asserts_counterexamples;
         });
}

std::string render_text(const TheoremReport& report, const Style& style) {
  const theorems::Theorem& theorem = report.theorem;
  std::string text = style.paint(Colour::Bold, fmt::format("{} {}: {}", theorem.kind, theorem.number, theorem.title)) +
                     "\n" + style.wrap(theorem.statement, 2) + "\n";
  if (!theorem.remark.empty()) text += style.wrap(theorem.remark, 2) + "\n";
  for (std::size_t index = 0; index < theorem.examples.size(); ++index) {
    const theorems::WorkedExample& example = theorem.examples[index];
    text += fmt::format("  --case {}: {}; {}\n", example.name, name_of(report.verdicts[index]),
                        report.verdicts[index] == example.verdict ? example.moral : "that is not as expected");
    text += side_by_side(example.name, style);
  }
  for (const Experiment& experiment : report.experiments) text += show(theorem, experiment, style);
  return text + "  " + style.paint(report.holds() ? Colour::Green : Colour::Red, conclusion(report)) + "\n";
}

std::string render_text(const theorems::Tally& tally, const std::string& program, const Style& style) {
  std::string text;
  for (const theorems::Disagreement& each : tally.examples) {
    text += fmt::format("seed {}, shrunk: whycheck {}, but the other {}\n{}\n", each.seed, show(each.ours),
                        show(each.theirs), show(each.shrunk));
  }
  const std::size_t total = agreed_in_all(tally) + tally.unanswered + tally.disagreed;
  return text + style.wrap(fmt::format("{} agrees on {} of {} random cases: {} pass, {} fail and {} are refused. It "
                                       "disagrees on {}, and crashes or hangs on {}.",
                                       printable(program), agreed_in_all(tally), total, tally.agreed[0],
                                       tally.agreed[1], tally.agreed[2], tally.disagreed, tally.unanswered),
                           0);
}

std::string json::render(const std::vector<TheoremReport>& reports) {
  const auto theorem = [](const TheoremReport& report) {
    Json examples = Json::object();
    for (std::size_t index = 0; index < report.verdicts.size(); ++index)
      examples[std::string{report.theorem.examples[index].name}] = name_of(report.verdicts[index]);
    return Json{{"number", report.theorem.number},
                {"statement", report.theorem.statement},
                {"remark", text_or_null(std::string{report.theorem.remark})},
                {"result", report.holds() ? "tested" : "refuted"},
                {"examples", examples},
                {"experiments", array_of(report.experiments, [](const Experiment& each) { return as_json(each); })}};
  };
  return document({{"theorems", array_of(reports, theorem)}});
}

std::string json::render(const theorems::Tally& tally, const std::string& program) {
  const auto answer = [](const theorems::Answer& each) {
    return Json{{"status", each.status},
                {"check_line", each.error_line ? Json(each.error_line->value()) : Json(nullptr)}};
  };
  const auto disagreement = [&](const theorems::Disagreement& each) {
    Json fields = as_json(each.shrunk);
    fields.update({{"seed", each.seed}, {"ours", answer(each.ours)}, {"theirs", answer(each.theirs)}});
    return fields;
  };
  return document({{"program", program},
                   {"agreed", {{"pass", tally.agreed[0]}, {"fail", tally.agreed[1]}, {"refused", tally.agreed[2]}}},
                   {"disagreed", tally.disagreed},
                   {"unanswered", tally.unanswered},
                   {"disagreements", array_of(tally.examples, disagreement)}});
}

}  // namespace report
