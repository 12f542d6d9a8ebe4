#include "cli/run_audit.hpp"

#include <map>

#include "cli/suite_flags.hpp"

namespace cli {

FindingsReport audit_suite(const suite::Results& results, const oracle::audit::Selection& selection,
                           std::chrono::duration<double> timeout, std::size_t threads) {
  namespace fs = std::filesystem;
  std::map<fs::path, std::vector<const suite::Call*>> by_file;
  for (const suite::RanTest& test : results.tests) {
    if (test.verdict != "UNSUPPORTED" && !test.file.empty()) by_file[os::real_path(test.file)];
  }
  FindingsReport report;
  std::size_t passing_files = 0;
  for (const suite::Call& call : results.calls) {
    if (call.input.empty()) continue;
    if (call.current_checks() == call.check_path) {
      by_file[call.check_path].push_back(&call);
    } else {
      ++passing_files;
    }
  }
  if (passing_files > 0)
    report.notes.push_back("Calls whose check file was gone or changed by the end of the run were not audited: " +
                           std::to_string(passing_files) + ".");

  const std::vector<std::pair<fs::path, std::vector<const suite::Call*>>> files{by_file.begin(), by_file.end()};
  std::vector<suite::Review> reviews(files.size());
  std::vector<std::string> faults(files.size());
  Progress progress;
  const auto show = [&](std::size_t done, std::size_t total) { progress.show("files audited", done, total); };
  suite::for_each_index(files.size(), threads, show, [&](std::size_t index) {
    const auto& [path, recorded] = files[index];
    std::vector<suite::SeenCall> calls;
    for (const suite::Call* call : recorded)
      calls.push_back({call->options, [call] { return semantics::Source{"output", os::read_file(call->input)}; }});
    try {
      reviews[index] = suite::review({shown_path(path), os::read_file(path)}, calls, selection, timeout);
      // Whatever its RUN lines seem to say, a call was seen.
      if (!calls.empty())
        std::erase_if(reviews[index].findings, [](const suite::Reviewed& each) {
          return each.finding.rule == oracle::audit::Rule::NoFileCheck;
        });
    } catch (const std::system_error& error) {
      faults[index] = error.code().message();
    } catch (const std::logic_error& bug) {
      faults[index] = std::string{"a bug in whycheck: "} + bug.what();
    }
  });
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (!faults[index].empty()) report.unreadable.push_back({shown_path(files[index].first), faults[index]});
  }
  report.files = files.size() - report.unreadable.size();
  report.add(std::move(reviews));
  return report;
}

}  // namespace cli
