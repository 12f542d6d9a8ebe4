#include "report/findings/findings.hpp"
#include "semantics/option_flags.hpp"

namespace report {
namespace {

using checks::rules::Finding;
using checks::rules::Woken;
using json::array_of;
using json::Json;

Json finding_of(const ListedFinding& each) {
  const Finding& finding = each.finding();
  return {{"rule", facts_of(finding.rule).id},
          {"severity", severity_of(finding)},
          {"file", each.file},
          {"check_line", finding.line.value()},
          {"column", finding.column},
          {"also_on_lines", array_of(each.repeats, [](semantics::Line line) { return line.value(); })},
          {"message", describe(finding)},
          {"fixable", finding.mend.is_sure},
          {"fails_when_mended", finding.woken == Woken::Untried ? Json(nullptr) : Json(finding.woken == Woken::Fails)},
          {"reproducer", json::text_or_null(each.reproducer_path)},
          {"flags", as_flags(each.finding().options)}};
}

Json block_of(const checks::rules::MutatedBlock& block) {
  using checks::rules::mutation_names;
  Json tried;
  for (std::size_t kind = 0; kind < mutation_names.size(); ++kind)
    tried[std::string{mutation_names.at(kind)}] = block.tried.at(kind);
  const auto survivor = [](const checks::rules::Survivor& each) {
    return Json{{"op", mutation_names.at(static_cast<std::size_t>(each.mutation))},
                {"input_line", each.line.value()},
                {"word", json::text_or_null(each.word)},
                {"original", each.original},
                {"mutated", json::text_or_null(each.mutated)}};
  };
  return {{"label_line", block.label ? Json(block.label->value()) : Json(nullptr)},
          {"first_input_line", block.first.value()},
          {"last_input_line", block.last.value()},
          {"tried", tried},
          {"survivors", array_of(block.survivors, survivor)}};
}

}  // namespace

Json json::fields_of(const FindingsReport& report) {
  const auto unreadable = [](const suite::Unreadable& each) {
    return Json{{"file", each.path}, {"message", each.reason}};
  };
  Json totals = Json::object();
  for (const auto& [rule, count] : report.totals()) totals[std::string{rule}] = count;
  Json fields{{"files", report.files},
              {"totals", totals},
              {"in_baseline", report.in_baseline},
              {"findings", array_of(report.findings, finding_of)},
              {"fixed", array_of(report.fixed, finding_of)},
              {"unreadable", array_of(report.unreadable, unreadable)},
              {"notes", report.notes}};
  if (report.patch) fields["patch"] = *report.patch;
  if (!report.graded.empty()) {
    fields["graded"] = array_of(report.graded, [](const GradedOutput& each) {
      return Json{{"file", each.file},
                  {"must", each.must_pass ? "pass" : "fail"},
                  {"right", each.is_right()},
                  {"verdict", name_of(each.verdict)},
                  {"check_line", each.failing_check ? Json(each.failing_check->place.line.value()) : Json(nullptr)},
                  {"message", describe(each)},
                  {"details", each.details}};
    });
  }
  if (report.mutants)
    fields["mutants"] = {{"stride", report.mutants->stride},
                         {"complete", report.mutants->is_complete},
                         {"blocks", array_of(report.mutants->blocks, block_of)}};
  return fields;
}

std::string json::render_rules() {
  return document({{"rules", array_of(checks::rules::all_rules, [](const checks::rules::RuleFacts& facts) {
                      return Json{{"rule", facts.id},
                                  {"severity", severity_of({facts.rule})},
                                  {"default", facts.is_default},
                                  {"needs_output", facts.needs_output()},
                                  {"summary", facts.summary}};
                    })}});
}

}  // namespace report
