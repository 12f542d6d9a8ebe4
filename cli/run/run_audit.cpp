#include "cli/run/run_audit.hpp"

#include <list>
#include <map>
#include <set>

#include "checks/patch/patch.hpp"
#include "checks/rules/lint/mends.hpp"
#include "checks/rules/lint/suite_words.hpp"
#include "cli/options/lit.hpp"
#include "report/witness.hpp"
#include "semantics/find.hpp"
#include "suite/neighbours.hpp"
#include "suite/replace_file.hpp"

namespace cli {

namespace {

namespace fs = std::filesystem;

struct AuditedFile {
  fs::path path;
  std::string part;  ///< If not empty, the split-file part to audit in place of the whole file.
  std::vector<const suite::Call*> calls;
  bool is_unsupported = false;  ///< It did not run, so only the reason for that is audited.
  checks::rules::Selection selection;
  checks::rules::FileFindings review;
  std::vector<checks::rules::QuotedFinding> fixed;
  std::size_t in_baseline = 0;
  std::string fault;
  std::vector<checks::Reader> elsewhere;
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

/// The split-file part of `old` that has the name of `file`'s part. Empty if there is none.
std::string same_part_of(const std::string& old, const AuditedFile& file) {
  const semantics::Source whole{"", os::read_file(file.path)};
  const std::size_t padding = std::min(file.part.find_first_not_of('\n'), whole.last_line().value());
  semantics::Line line{padding};
  while (line != semantics::Line{} && semantics::trim(whole.text_of(line)).empty()) line = line - 1;
  const std::string heading = line == semantics::Line{} ? "" : std::string{whole.text_of(line)};
  const std::size_t at = old.find(heading + '\n');
  if (!semantics::contains(heading, "--- ") || at == std::string::npos) return {};
  const std::size_t begin = at + heading.size() + 1;
  return old.substr(begin, old.find('\n' + heading.substr(0, heading.find("--- ") + 4), begin) - begin) + '\n';
}

checks::rules::SuiteFacts facts_from(const suite::Results& results, const std::vector<AuditedFile>& files) {
  checks::rules::SuiteFacts facts{results.configs.substitutions, results.configs.features, results.configs.words};
  const auto needs_counts = [](const AuditedFile& file) {
    return file.selection.wants(checks::rules::Rule::MisspelledNot);
  };
  if (std::ranges::none_of(files, needs_counts)) return facts;
  for (const AuditedFile& file : files) {
    if (std::error_code gone; file.part.empty() && is_regular_file(file.path, gone) && !file.is_unsupported)
      count_words(os::read_file(file.path), facts);
  }
  return facts;
}

std::vector<AuditedFile> files_to_audit(const suite::Results& results, report::FindingsReport& report) {
  std::map<std::pair<fs::path, std::string>, std::vector<const suite::Call*>> by_file;
  std::map<std::string, fs::path> tests;
  std::set<fs::path> have_run;
  for (const suite::RanTest& test : results.tests) {
    if (test.file.empty()) continue;
    by_file[{tests[test.name] = os::real_path(test.file), ""}];
    if (test.verdict != "UNSUPPORTED") have_run.insert(tests[test.name]);
  }
  std::size_t lost = 0;
  for (const suite::Call& call : results.calls) {
    if (call.input.empty()) continue;
    if (std::string part = call.has_source_file() ? "" : as_part_of(tests[call.test], call); !part.empty()) {
      by_file[{tests[call.test], std::move(part)}].push_back(&call);
    } else if (call.current_checks() == call.check_path) {
      by_file[{call.check_path, ""}].push_back(&call);
    } else {
      ++lost;
    }
  }
  if (lost > 0)
    report.notes.push_back("Calls whose check file was gone or changed by the end of the run were not audited: " +
                           std::to_string(lost) + ".");
  std::vector<AuditedFile> files;
  files.reserve(by_file.size());
  for (const auto& [file, calls] : by_file)
    files.push_back({file.first, file.second, calls, calls.empty() && !have_run.contains(file.first)});
  return files;
}

std::vector<checks::Reader> readers_in(const AuditedFile& file, const std::map<std::string_view, std::string>& passed) {
  std::vector<checks::Reader> readers;
  for (const suite::Call* call : file.calls) {
    const std::string test = call->test.empty() || passed.at(call->test) == file.path ? "" : passed.at(call->test);
    readers.push_back({.options = call->options, .origin = checks::RunLine{test, call->run_line}});
  }
  return readers;
}

/// Whether each call passed, in a test that ran to its end, and no RUN line that reads the file was skipped.
bool has_every_call(const AuditedFile& file, const semantics::Source& saved,
                    const std::map<std::string_view, std::string>& passed) {
  const auto is_sound = [&](const suite::Call* call) {
    return call->status == 0 && !call->is_disputed && call->has_source_file() &&
           (call->test.empty() || passed.contains(call->test));
  };
  return !file.calls.empty() && std::ranges::all_of(file.calls, is_sound) &&
         unseen_readers(saved, readers_in(file, passed), file.elsewhere).empty();
}

/// Tells whether it wrote any.
bool write_mends(AuditedFile& file, const semantics::Source& saved, std::vector<checks::Reader> calls,
                 std::chrono::duration<double> timeout) {
  std::list<std::string> outputs;
  for (std::size_t index = 0; index < calls.size(); ++index)
    calls[index].output = outputs.emplace_back(os::read_file(file.calls[index]->input));
  std::optional<checks::rules::MendedFile> mended =
      mend_passing(saved, file.review, calls, file.elsewhere, semantics::deadline_after(timeout * calls.size()));
  if (!mended) return false;
  suite::write_checks(file.path, mended->text, suite::Untried::Refuse);
  std::ranges::move(mended->mended, std::back_inserter(file.fixed));
  return true;
}

/// Finds the file's findings as it is now, and returns its text.
semantics::Source review_file(AuditedFile& file, const ScopeOptions& scope, const AuditSettings& settings) {
  std::vector<checks::rules::SeenCall> calls;
  calls.reserve(file.calls.size());
  for (const suite::Call* call : file.calls) {
    calls.push_back({call->options, [call] { return semantics::Source{"output", os::read_file(call->input)}; }});
    if (call->is_other_dialect && file.selection.dialect == checks::rules::Dialect::Guessed &&
        semantics::base_name(call->own_program) == "filecheck")
      file.selection.dialect = checks::rules::Dialect::Python;
  }
  semantics::Source saved{shown_path(file.path), file.part.empty() ? os::read_file(file.path) : file.part};
  if (std::optional<std::string> old =
          scope.changes() != nullptr ? scope.changes()->old_text(file.path) : std::nullopt) {
    const semantics::Source before{saved.name(), file.part.empty() ? std::move(*old) : same_part_of(*old, file)};
    const auto describe = [](const checks::Witness& each) { return report::describe(each); };
    file.review = checks::patch::audit({before, saved, describe}, calls, file.selection, settings.timeout);
  } else {
    file.review = checks::rules::apply_rules(saved, calls, file.selection, settings.timeout);
  }
  std::erase_if(file.review.findings, [&](const checks::rules::QuotedFinding& each) {
    // Lint runs on the whole test apart from its split-file parts. And a recorded call shows that FileCheck runs,
    // whatever the RUN lines seem to say.
    const checks::rules::Rule rule = each.finding.rule;
    if (file.is_unsupported)
      return rule != checks::rules::Rule::UndefinedFeature && rule != checks::rules::Rule::LostTest;
    return (!file.part.empty() && !facts_of(each.finding.rule).needs_output()) ||
           (!calls.empty() && each.finding.rule == checks::rules::Rule::NoFileCheck);
  });
  file.in_baseline = scope.narrow(file.path, file.review.findings);
  // The outputs are not kept, so there is no place to point to.
  for (checks::rules::QuotedFinding& each : file.review.findings) each.finding.output.reset();
  return saved;
}

void audit_file(AuditedFile& file, const ScopeOptions& scope, const AuditSettings& settings,
                const std::map<std::string_view, std::string>& passed) try {
  semantics::Source saved = review_file(file, scope, settings);
  const auto passes_mended = [](const checks::rules::QuotedFinding& each) {
    return each.finding.woken == checks::rules::Woken::Passes;
  };
  if (!settings.mends || !file.part.empty() || std::ranges::none_of(file.review.findings, passes_mended)) return;
  if (!has_every_call(file, saved, passed)) {
    file.review.notes.emplace_back("nothing was mended, since not every RUN line that reads it was seen to pass");
    return;
  }
  // A NEXT may pass only once the check above it runs, and a mended check may show another fault.
  constexpr int most_rounds = 20;
  for (int round = 0; round < most_rounds && write_mends(file, saved, readers_in(file, passed), settings.timeout);
       ++round)
    saved = review_file(file, scope, settings);
} catch (const std::logic_error& bug) {
  file.fault = std::string{"a bug in whycheck: "} + bug.what();
} catch (const std::system_error& error) {
  file.fault = error.code().message();
} catch (const std::exception&) {
  file.fault = checks::current_error().what();
}

/// The uncollected-test rule. A file that a test beside it names is taken to be that test's input.
std::optional<checks::rules::FileFindings> audit_passed_over(const suite::lit::PassedOver& file,
                                                             const suite::Results& results,
                                                             const checks::rules::Selection& selection) {
  const std::string name = file.file.filename();
  if (!suite::may_be_test(name) || !selection.wants(checks::rules::Rule::UncollectedTest)) return std::nullopt;
  const semantics::Source saved{shown_path(file.file), os::read_file(file.file)};
  if (!suite::lit::has_run_line(saved.text())) return std::nullopt;
  const bool is_named = std::ranges::any_of(results.tests, [&](const suite::RanTest& test) {
    return test.file.parent_path() == file.file.parent_path() && semantics::contains(os::read_file(test.file), name);
  });
  return checks::rules::report_uncollected(saved, file.suffixes, is_named, selection);
}

}  // namespace

report::FindingsReport audit_suite(const suite::Results& results, RuleOptions& rules, ScopeOptions& scope,
                                   const AuditSettings& settings) {
  report::FindingsReport report;
  std::vector<AuditedFile> files = files_to_audit(results, report);
  std::erase_if(files, [&](const AuditedFile& file) { return scope.excludes(file.path, rules.config_for(file.path)); });
  for (AuditedFile& file : files) file.selection = rules.selection(rules.config_for(file.path));
  const checks::rules::SuiteFacts facts = facts_from(results, files);
  for (AuditedFile& file : files) file.selection.suite = &facts;
  std::map<std::string_view, std::string> passed;  // The real path of each test that has passed, by its name.
  for (const suite::RanTest& test : results.tests) {
    if (test.verdict == "PASS") passed.emplace(test.name, os::real_path(test.file));
  }
  if (suite::Neighbours neighbours; settings.mends) {
    for (AuditedFile& file : files) file.elsewhere = neighbours.readers_of(file.path);
  }
  {
    Progress progress;
    const auto show = [&](std::size_t done, std::size_t total) { progress.show("files audited", done, total); };
    suite::for_each_index(files.size(), settings.threads, show,
                          [&](std::size_t index) { audit_file(files[index], scope, settings, passed); });
  }
  for (const suite::lit::PassedOver& each : results.passed_over) {
    const suite::Config& config = rules.config_for(each.file);
    try {
      std::optional<checks::rules::FileFindings> review =
          scope.excludes(each.file, config) ? std::nullopt : audit_passed_over(each, results, rules.selection(config));
      if (!review) continue;
      AuditedFile& file = files.emplace_back(AuditedFile{.path = each.file, .review = std::move(*review)});
      file.in_baseline = scope.narrow(file.path, file.review.findings);
    } catch (const std::system_error& error) {
      report.unreadable.push_back({shown_path(each.file), error.code().message()});
    }
  }

  std::set<fs::path> paths;
  std::vector<checks::rules::FileFindings> reviews;
  for (AuditedFile& file : files) {
    if (file.is_unsupported && file.review.findings.empty() && file.in_baseline == 0) continue;
    if (file.fault.empty()) paths.insert(file.path);
    if (!file.fault.empty()) report.unreadable.push_back({shown_path(file.path), file.fault});
    for (checks::rules::QuotedFinding& each : file.fixed)
      report.fixed.push_back({shown_path(file.path), std::move(each)});
    report.in_baseline += file.in_baseline;
    reviews.push_back(std::move(file.review));
  }
  report.files = paths.size();
  scope.finish(std::move(reviews), report);
  return report;
}

}  // namespace cli
