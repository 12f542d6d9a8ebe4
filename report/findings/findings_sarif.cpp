// SARIF 2.1.0, with the properties that GitHub's code scanning asks for.
#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <map>

#include "checks/rules/baseline.hpp"
#include "report/findings/findings.hpp"
#include "report/version.hpp"

namespace report {
namespace {

using json::Json;

/// In a message, brackets would make a link (3.11.6), and single braces a placeholder (3.11.5).
Json message_of(std::string_view words) {
  std::string text;
  for (const char c : words) {
    if (c == '[' || c == ']') text += '\\';
    text.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return {{"text", text}};
}

Json location_of(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path)
    uri += semantics::is_word(c) || c == '/' || c == '.' || c == '-' ? std::string{c}
                                                                     : fmt::format("%{:02X}", semantics::byte_of(c));
  return {{"artifactLocation", {{"uri", uri}}}};
}

Json region_of(const checks::rules::QuotedFinding& each) {
  const std::string_view line = std::string_view{each.line}.substr(0, each.line.find_last_not_of(" \t\r") + 1);
  const auto column_after = [&](std::size_t bytes) {
    std::string_view before = line.substr(0, bytes);
    semantics::consume(before, semantics::byte_order_mark);
    return std::ranges::count_if(before, std::not_fn(semantics::continues_character)) + 1;
  };
  const checks::rules::Finding& finding = each.finding;
  return {{"startLine", finding.line.value()},
          {"startColumn", column_after(finding.column - 1)},
          {"endLine", finding.line.value()},
          {"endColumn", column_after(finding.length == 0 ? line.size() : finding.column - 1 + finding.length)}};
}

/// `copies` counts the findings so far that have the same file, rule and text.
/// GitHub shows no more, and refuses a file with ten times as many.
constexpr std::size_t most_related_locations = 100;

Json result_of(const ListedFinding& each, std::map<std::pair<std::string, std::uint32_t>, std::size_t>& copies) {
  const checks::rules::Finding& finding = each.finding();
  const auto location_at = [&](Json region) {
    Json location = location_of(each.file);
    location["region"] = std::move(region);
    return Json{{"physicalLocation", location}};
  };
  const checks::rules::Fingerprint fingerprint = fingerprint_of(each.quoted_finding);
  const std::string key = fingerprint.rule + "\n" + fingerprint.text;
  boost::crc_32_type hash;
  hash.process_bytes(key.data(), key.size());
  const std::string print = fmt::format("{:08x}:{}", hash.checksum(), ++copies[{each.file, hash.checksum()}]);
  return {{"ruleId", facts_of(finding.rule).id},
          {"ruleIndex", static_cast<int>(finding.rule)},
          {"level", severity_of(finding)},
          {"message", message_of(describe(each))},
          {"locations", Json::array({location_at(region_of(each.quoted_finding))})},
          {"relatedLocations",
           json::array_of(each.repeats | std::views::take(most_related_locations),
                          [&](semantics::Line line) { return location_at({{"startLine", line.value()}}); })},
          {"partialFingerprints", {{"primaryLocationLineHash", print}}}};
}

}  // namespace

std::string render_sarif(const FindingsReport& report) {
  const auto rule = [](const checks::rules::RuleFacts& facts) {
    return Json{{"id", facts.id},
                {"shortDescription", message_of(facts.summary)},
                {"fullDescription", message_of(fmt::format("{} {}", facts.summary, facts.advice))},
                {"help", message_of(fmt::format("{} To silence it, put `COM: whycheck-ignore {}` above the line.",
                                                facts.advice, facts.id))},
                {"defaultConfiguration", {{"enabled", facts.is_default}, {"level", severity_of({facts.rule})}}}};
  };
  const auto notification = [](const suite::Unreadable& each) {
    return Json{{"level", "error"},
                {"message", message_of(each.reason)},
                {"locations", Json::array({{{"physicalLocation", location_of(each.path)}}})}};
  };
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> copies;
  const Json run{
      {"tool",
       {{"driver",
         {{"name", "whycheck"}, {"version", version}, {"rules", json::array_of(checks::rules::all_rules, rule)}}}}},
      {"invocations", Json::array({{{"executionSuccessful", report.unreadable.empty()},
                                    {"toolExecutionNotifications", json::array_of(report.unreadable, notification)}}})},
      {"columnKind", "unicodeCodePoints"},
      {"results", json::array_of(report.findings, [&](const ListedFinding& each) { return result_of(each, copies); })}};
  const Json log{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Json::array({run})}};
  return json::text_of(log, 2) + "\n";
}

}  // namespace report
