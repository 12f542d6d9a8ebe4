#include "cli/run/changed_tests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/options/lit.hpp"
#include "os/files.hpp"
#include "suite/neighbours.hpp"
#include "suite/walk.hpp"

namespace cli {

namespace fs = std::filesystem;

std::vector<std::string> changed_tests(const suite::ChangedLines& changes, std::vector<std::string>& notes) {
  std::set<std::string> tests;
  suite::Neighbours neighbours;
  for (const fs::path& file : changes.files()) {
    if (!suite::may_be_test(file.filename().native())) continue;
    if (!exists(file) && suite::lit::has_run_line(changes.old_text(file).value_or("")))
      notes.push_back(fmt::format("The test {} has been deleted.", shown_path(file)));
    if (!is_regular_file(file)) continue;
    if (suite::lit::has_run_line(os::read_file(file))) {
      if (std::ranges::find(file, "Inputs") == file.end()) tests.insert(os::real_path(file));
      continue;
    }
    for (const checks::Reader& reader : neighbours.readers_of(os::real_path(file))) {
      if (reader.origin && !reader.origin->test.empty()) tests.insert(reader.origin->test);
    }
  }
  return {tests.begin(), tests.end()};
}

std::vector<std::string> outermost_folders(const std::vector<std::string>& files) {
  std::set<fs::path> folders;
  for (const fs::path file : files) folders.insert(file.parent_path());
  std::vector<std::string> outermost;
  for (const fs::path& folder : folders) {
    if (outermost.empty() || !suite::lit::is_within(folder, outermost.back())) outermost.push_back(folder);
  }
  return outermost;
}

}  // namespace cli
