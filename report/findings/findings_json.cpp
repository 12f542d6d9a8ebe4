#include <fmt/format.h>

#include <algorithm>

#include "report/findings/findings.hpp"
#include "report/version.hpp"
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
                {"word", json::text_or_null(each.word)}};
  };
  return {{"label_line", block.label ? Json(block.label->value()) : Json(nullptr)},
          {"first_input_line", block.first.value()},
          {"last_input_line", block.last.value()},
          {"tried", tried},
          {"survivors", array_of(block.survivors, survivor)}};
}

Json location_of(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path)
    uri += semantics::is_word(c) || c == '/' || c == '.' || c == '-' ? std::string{c}
                                                                     : fmt::format("%{:02X}", semantics::byte_of(c));
  return {{"artifactLocation", {{"uri", uri}}}};
}

Json result_of(const ListedFinding& each) {
  const Finding& finding = each.finding();
  std::string_view before = std::string_view{each.quoted_finding.line}.substr(0, finding.column - 1);
  semantics::consume(before, semantics::byte_order_mark);
  const auto characters = std::ranges::count_if(before, std::not_fn(semantics::continues_character));
  Json location = location_of(each.file);
  location["region"] = {{"startLine", finding.line.value()}, {"startColumn", characters + 1}};
  // In a SARIF message, brackets would make a link.
  std::string text;
  for (const char c : describe(finding)) text.append(c == '[' || c == ']' ? "\\" : "").push_back(c);
  return {{"ruleId", facts_of(finding.rule).id},
          {"ruleIndex", static_cast<int>(finding.rule)},
          {"level", severity_of(finding)},
          {"message", {{"text", text}}},
          {"locations", Json::array({{{"physicalLocation", location}}})}};
}

}  // namespace

Json json::fields_of(const FindingsReport& report) {
  const auto unreadable = [](const suite::Unreadable& each) {
    return Json{{"file", each.path}, {"message", each.reason}};
  };
  Json fields{{"files", report.files},
              {"findings", array_of(report.findings, finding_of)},
              {"fixed", array_of(report.fixed, finding_of)},
              {"unreadable", array_of(report.unreadable, unreadable)},
              {"notes", report.notes}};
  if (report.patch) fields["patch"] = *report.patch;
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

std::string render_sarif(const FindingsReport& report) {
  const auto rule = [](const checks::rules::RuleFacts& facts) {
    return Json{{"id", facts.id},
                {"shortDescription", {{"text", facts.summary}}},
                {"defaultConfiguration", {{"enabled", facts.is_default}, {"level", severity_of({facts.rule})}}}};
  };
  const auto notification = [](const suite::Unreadable& each) {
    return Json{{"level", "error"},
                {"message", {{"text", each.reason}}},
                {"locations", Json::array({{{"physicalLocation", location_of(each.path)}}})}};
  };
  const Json run{
      {"tool",
       {{"driver", {{"name", "whycheck"}, {"version", version}, {"rules", array_of(checks::rules::all_rules, rule)}}}}},
      {"invocations", Json::array({{{"executionSuccessful", report.unreadable.empty()},
                                    {"toolExecutionNotifications", array_of(report.unreadable, notification)}}})},
      {"columnKind", "unicodeCodePoints"},
      {"results", array_of(report.findings, result_of)}};
  const Json log{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Json::array({run})}};
  return json::text_of(log, 2) + "\n";
}

}  // namespace report
