#include "report/findings/findings.hpp"
#include "report/json_parts.hpp"
#include "report/review/review.hpp"
#include "report/run/run.hpp"

namespace report::json {
namespace {

Json failure_of(const ReportedFailure& reported) {
  const suite::Failure& failure = reported.failure;
  Json checks = Json::array();
  Json commands = Json::array();
  for (const ExplainedCall& call : reported.calls) {
    if (!call.rendered.empty()) checks.push_back(Json::parse(call.rendered));
    for (const std::string& command : {call.explain_command, call.fix_command}) {
      if (!command.empty()) commands.push_back(command);
    }
  }
  return {{"test", failure.test.name},
          {"file", text_or_null(reported.file)},
          {"verdict", failure.verdict},
          {"reason", name_of(failure.reason)},
          {"message", reported.hint.empty() ? reported.message : reported.message + " " + reported.hint},
          {"run_line", failure.run_line ? Json(failure.run_line->value()) : Json(nullptr)},
          {"command", text_or_null(failure.command)},
          {"crashed", failure.crashed},
          {"output", checks.empty() || failure.has_other_filecheck() ? text_or_null(failure.output) : Json(nullptr)},
          {"pitfall", reported.is_pitfall()},
          {"log", text_or_null(reported.log)},
          {"commands", std::move(commands)},
          {"checks", std::move(checks)}};
}

}  // namespace

std::string render(const RunReport& report) {
  std::vector<std::string> names;
  names.reserve(report.failures.size());
  for (const ReportedFailure& each : report.failures) names.push_back(each.failure.test.name);
  Json shared_edits = Json::array();
  for (const suite::Cause& cause : report.causes.all) {
    if (cause.tests.size() > 1) shared_edits.push_back(cause_of(cause, names));
  }
  Json fields{{"total", report.results.total()},
              {"counts", report.results.counts},
              {"excluded", report.results.excluded},
              {"filecheck_calls", report.results.calls.size()},
              {"diffs", counts_of(report.diffs)},
              {"notes", report.notes},
              {"folder", text_or_null(report.folder)},
              {"shared_edits", std::move(shared_edits)},
              {"suspects", suspects_of(report.causes, names)},
              {"failures", array_of(report.failures, failure_of)}};
  if (report.audit) {
    Json audit = fields_of(*report.audit);
    fields["notes"].insert(fields["notes"].end(), audit["notes"].begin(), audit["notes"].end());
    for (const char* name : {"files", "findings", "totals", "in_baseline", "fixed", "unreadable"})
      fields[name] = std::move(audit[name]);
  }
  return document(std::move(fields));
}

}  // namespace report::json
