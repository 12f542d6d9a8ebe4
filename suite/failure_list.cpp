#include "suite/failure_list.hpp"

#include <algorithm>

namespace suite {
namespace {

bool is_bare(const FailedTest& test, const lit::Selection& selection) {
  return !selection.bare_root.empty() && test.name == lit::bare_name(selection.bare_root, test.file);
}

/// The name of a test that has no config depends on the folders that were run with it.
FailedTest renamed(FailedTest test, const lit::Selection& from, const lit::Selection& to) {
  if (is_bare(test, from)) test.name = lit::bare_name(to.bare_root, test.file);
  return test;
}

lit::Selection covering(lit::Selection earlier, const lit::Selection& later) {
  earlier.program = later.program;
  for (const std::filesystem::path& path : later.paths) {
    const auto holds = [&](const std::filesystem::path& each) { return lit::common_folder(each, path) == each; };
    if (std::ranges::none_of(earlier.paths, holds)) earlier.paths.push_back(path);
  }
  if (!later.bare_root.empty())
    earlier.bare_root =
        earlier.bare_root.empty() ? later.bare_root : lit::common_folder(earlier.bare_root, later.bare_root);
  // The earlier tests may need their parameters still. Where a flag is given twice, lit takes the later value.
  if (std::ranges::search(earlier.arguments, later.arguments).empty())
    std::ranges::copy(later.arguments, std::back_inserter(earlier.arguments));
  return earlier;
}

}  // namespace

LastRun list_after(std::optional<LastRun> earlier, const lit::Selection& selection,
                   const std::vector<std::string>& tests_run, std::vector<FailedTest> failures) {
  if (!earlier) return {selection, std::move(failures)};
  std::erase_if(earlier->failures, [&](const FailedTest& test) {
    return std::ranges::binary_search(tests_run, renamed(test, earlier->selection, selection).name) ||
           (!test.file.empty() && !exists(test.file));
  });
  if (earlier->failures.empty()) return {selection, std::move(failures)};
  LastRun list{covering(earlier->selection, selection), {}};
  for (FailedTest& test : earlier->failures)
    list.failures.push_back(renamed(std::move(test), earlier->selection, list.selection));
  for (FailedTest& test : failures) list.failures.push_back(renamed(std::move(test), selection, list.selection));
  return list;
}

bool is_under(const FailedTest& test, const std::vector<std::string>& paths) {
  return paths.empty() || std::ranges::any_of(paths, [&](const std::string& path) {
           const std::filesystem::path real = os::real_path(path);
           return !real.empty() && !test.file.empty() && lit::common_folder(real, os::real_path(test.file)) == real;
         });
}

}  // namespace suite
