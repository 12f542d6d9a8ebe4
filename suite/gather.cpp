#include "suite/gather.hpp"

#include <algorithm>
#include <ranges>

#include "suite/run.hpp"

namespace suite {
namespace {

namespace fs = std::filesystem;
using SharedSelection = std::shared_ptr<const lit::Selection>;

void add_tests(const std::vector<TestGroup>& groups, const fs::path& state,
               const std::function<bool(const ListedTest&)>& is_wanted, std::vector<ReviewedTest>& tests) {
  for (const TestGroup& group : groups) {
    const auto selection = std::make_shared<const lit::Selection>(group.selection);
    for (const ListedTest& entry : group.tests | std::views::filter(is_wanted)) {
      const std::optional<TestRecord> record = entry.record.empty() ? std::nullopt : load_record(state / entry.record);
      tests.push_back({entry, selection, record && record->is_current() ? *record : TestRecord{}});
    }
  }
}

std::set<std::size_t> incomplete_from(std::size_t first, const std::vector<ReviewedTest>& tests) {
  std::set<std::size_t> indices;
  for (std::size_t index = first; index < tests.size(); ++index) {
    if (!tests[index].record.is_complete) indices.insert(index);
  }
  return indices;
}

/// Adds the tests that name one of `files` and are not on the list, each under the arguments of the test that fails.
void add_unlisted_readers(const std::map<fs::path, SharedSelection>& files, Neighbours& neighbours,
                          std::vector<ReviewedTest>& tests) {
  std::set<fs::path> known;
  for (const ReviewedTest& test : tests) known.insert(os::real_path(test.entry.test.file));
  std::map<SharedSelection, lit::Paths> unlisted;
  for (const auto& [file, selection] : files) {
    lit::Paths readers;
    for (const checks::Reader& reader : neighbours.readers_of(file)) readers.emplace_back(reader.origin->test);
    if (!known.contains(file) && std::ranges::count(file, "Inputs") == 0 && lit::has_run_line(os::read_file(file)))
      readers.push_back(file);
    for (const fs::path& reader : readers) {
      if (known.insert(reader).second) unlisted[selection].push_back(reader);
    }
  }
  for (const auto& [like, paths] : unlisted) {
    lit::Selection selection = *like;
    selection.paths = paths;
    selection.bare_root.clear();
    const auto shared = std::make_shared<const lit::Selection>(std::move(selection));
    for (const fs::path& path : paths) tests.push_back({{.test = {"", path}, .fails = false}, shared});
  }
}

}  // namespace

std::map<std::size_t, Rerun> TestRunner::run(const std::vector<ReviewedTest>& tests,
                                             const std::set<std::size_t>& chosen, Record mode) {
  std::map<SharedSelection, std::map<std::string, std::size_t>> by_selection;
  for (const std::size_t index : chosen) {
    const TestName& test = tests[index].entry.test;
    by_selection[tests[index].selection].emplace(test.name.empty() ? test.file.native() : test.name, index);
  }
  std::map<std::size_t, Rerun> reruns;
  for (const auto& [selection, indices] : by_selection) {
    lit::Settings settings = settings_;
    settings.calls_folder = folder_.new_calls_folder();
    settings.record = mode;
    settings.writes_nothing = true;
    std::ranges::copy(indices | std::views::keys, std::back_inserter(settings.only));
    const Results results = run_suite(lit::Driver{*selection, settings});
    for (const RanTest& test : results.tests) {
      auto index = indices.find(test.name);
      if (index == indices.end()) index = indices.find(os::real_path(test.file));
      if (index == indices.end() || !results.has_executed) continue;
      const Failure* failure = results.failure_of(test);
      TestRecord record = record_of(test, failure, mode);
      const bool is_forged =
          test.verdict == "PASS" && (record.has_failing_call() || record.obstacle) && mode == Record::Only;
      reruns[index->second] = {is_forged ? "FAIL" : test.verdict, entry_for(test, failure != nullptr || is_forged),
                               std::move(record)};
    }
  }
  return reruns;
}

void TestRunner::complete(std::vector<ReviewedTest>& tests, const std::set<std::size_t>& chosen) {
  TestRunner of_missing_lines = *this;
  for (const std::size_t index : chosen) {
    std::set<semantics::Line>& lines = of_missing_lines.settings_.recorded_lines[tests[index].entry.test.name];
    for (const RecordedOutput& call : tests[index].record.calls) lines.insert(call.run_line);
  }
  std::map<std::size_t, Rerun> reruns = of_missing_lines.run(tests, chosen, Record::Only);
  for (auto& [index, rerun] : reruns) {
    tests[index].record.complete_with(std::move(rerun.record));
    rerun.record = tests[index].record;
    // Only lit's own verdict takes a test off the list, or puts one on it.
    rerun.entry.fails = tests[index].entry.fails;
    rerun.entry.reads.merge(tests[index].entry.reads);
    tests[index].entry.reads = rerun.entry.reads;
  }
  list(tests, reruns);
}

void TestRunner::list(const std::vector<ReviewedTest>& tests, std::map<std::size_t, Rerun>& reruns) {
  if (reruns.empty()) return;
  std::map<SharedSelection, std::vector<ListedTest>> entries;
  for (auto& [index, rerun] : reruns) {
    // The list can hold only a test whose name it was given.
    if (tests[index].entry.test.name.empty()) continue;
    if (rerun.entry.fails || !rerun.entry.reads.empty()) rerun.entry.record = folder_.keep(rerun.record);
    entries[tests[index].selection].push_back(rerun.entry);
  }
  folder_.change_list([&](TestList& list) {
    for (auto& [selection, listed] : entries) list.add({*selection, std::move(listed)});
  });
}

std::vector<ReviewedTest> gather(const std::vector<TestGroup>& listed, const std::vector<TestGroup>& others,
                                 TestRunner& runner, Neighbours& neighbours) {
  std::vector<ReviewedTest> tests;
  add_tests(listed, runner.folder().state(), [](const ListedTest&) { return true; }, tests);
  std::ranges::stable_sort(tests, {}, [](const ReviewedTest& test) -> const TestName& { return test.entry.test; });
  runner.complete(tests, incomplete_from(0, tests));

  std::map<fs::path, SharedSelection> files;
  for (const ReviewedTest& test : tests) {
    for (const RecordedOutput& call : test.record.calls) {
      if (call.has_failed) files.emplace(call.check_file, test.selection);
    }
    if (!test.entry.reads.empty()) neighbours.add_test(os::real_path(test.entry.test.file));
  }
  const std::size_t first_bystander = tests.size();
  const auto is_under_review = [&](const fs::path& file) { return files.contains(file); };
  const auto reads_one = [&](const ListedTest& entry) {
    return std::ranges::any_of(entry.reads, is_under_review) || is_under_review(os::real_path(entry.test.file));
  };
  add_tests(others, runner.folder().state(), reads_one, tests);
  add_unlisted_readers(files, neighbours, tests);
  for (ReviewedTest& test : tests | std::views::drop(first_bystander)) test.is_bystander = true;
  try {
    runner.complete(tests, incomplete_from(first_bystander, tests));
  } catch (const checks::UserError&) {  // NOLINT(bugprone-empty-catch): the gate then counts them as untried.
  }
  return tests;
}

}  // namespace suite
