#include "cli/run/run_audit.hpp"

#include <map>
#include <set>

#include "cli/options/lit.hpp"
#include "semantics/find.hpp"

namespace cli {

namespace {

namespace fs = std::filesystem;

struct AuditedFile {
  fs::path path;
  std::string part;  ///< If not empty, the split-file part to audit in place of the whole file.
  std::vector<const suite::Call*> calls;
};

/// If the call's check file is a part that split-file cut out of `test`, returns that part, padded with empty lines so
/// that its line numbers are those in `test`. Otherwise, or if the part uses @LINE, returns an empty string.
std::string as_part_of(const fs::path& test, const suite::Call& call) {
  if (!is_regular_file(test)) return {};
  const std::string whole = os::read_file(test);
  const std::string part = os::read_file(call.checks);
  const std::size_t at = whole.find(part);
  if (at == std::string::npos || part.find("@LINE") != std::string::npos) return {};
  return std::string(semantics::count_byte(std::string_view{whole}.substr(0, at), '\n'), '\n') + part;
}

std::vector<AuditedFile> files_to_audit(const suite::Results& results, report::FindingsReport& report) {
  std::map<std::pair<fs::path, std::string>, std::vector<const suite::Call*>> by_file;
  std::map<std::string, fs::path> tests;
  for (const suite::RanTest& test : results.tests) {
    if (test.verdict != "UNSUPPORTED" && !test.file.empty()) by_file[{tests[test.name] = os::real_path(test.file), ""}];
  }
  std::size_t lost = 0;
  for (const suite::Call& call : results.calls) {
    if (call.input.empty()) continue;
    if (call.current_checks() == call.check_path) {
      by_file[{call.check_path, ""}].push_back(&call);
    } else if (std::string part = as_part_of(tests[call.test], call); !part.empty()) {
      by_file[{tests[call.test], std::move(part)}].push_back(&call);
    } else {
      ++lost;
    }
  }
  if (lost > 0)
    report.notes.push_back("Calls whose check file was gone or changed by the end of the run were not audited: " +
                           std::to_string(lost) + ".");
  std::vector<AuditedFile> files;
  files.reserve(by_file.size());
  for (const auto& [file, calls] : by_file) files.push_back({file.first, file.second, calls});
  return files;
}

}  // namespace

report::FindingsReport audit_suite(const suite::Results& results, const checks::rules::Selection& selection,
                                   std::chrono::duration<double> timeout, std::size_t threads) {
  report::FindingsReport report;
  const std::vector<AuditedFile> files = files_to_audit(results, report);
  std::vector<checks::rules::FileFindings> reviews(files.size());
  std::vector<std::string> faults(files.size());
  Progress progress;
  const auto show = [&](std::size_t done, std::size_t total) { progress.show("files audited", done, total); };
  suite::for_each_index(files.size(), threads, show, [&](std::size_t index) {
    const auto& [path, part, recorded] = files[index];
    std::vector<checks::rules::SeenCall> calls;
    calls.reserve(recorded.size());
    for (const suite::Call* call : recorded)
      calls.push_back({call->options, [call] { return semantics::Source{"output", os::read_file(call->input)}; }});
    try {
      reviews[index] = checks::rules::apply_rules({shown_path(path), part.empty() ? os::read_file(path) : part}, calls,
                                                  selection, timeout);
      // For a split-file part, keep only the audit's findings. Lint runs on the whole test separately.
      if (!part.empty())
        std::erase_if(reviews[index].findings, [](const checks::rules::QuotedFinding& each) {
          return !facts_of(each.finding.rule).needs_output();
        });
      // A FileCheck call on this file was recorded, so no-filecheck is wrong, whatever the RUN lines seem to say.
      if (!calls.empty())
        std::erase_if(reviews[index].findings, [](const checks::rules::QuotedFinding& each) {
          return each.finding.rule == checks::rules::Rule::NoFileCheck;
        });
    } catch (const std::system_error& error) {
      faults[index] = error.code().message();
    } catch (const std::bad_alloc&) {
      faults[index] = checks::current_error().what();
    } catch (const std::logic_error& bug) {
      faults[index] = std::string{"a bug in whycheck: "} + bug.what();
    }
  });
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (!faults[index].empty()) report.unreadable.push_back({shown_path(files[index].path), faults[index]});
  }
  std::set<fs::path> paths;
  for (const AuditedFile& file : files) paths.insert(file.path);
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (!faults[index].empty()) paths.erase(files[index].path);
  }
  report.files = paths.size();
  report.add(std::move(reviews));
  return report;
}

}  // namespace cli
