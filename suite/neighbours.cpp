#include "suite/neighbours.hpp"

#include <algorithm>

#include "os/files.hpp"
#include "suite/walk.hpp"

namespace suite {

namespace fs = std::filesystem;

void Neighbours::add_test(const fs::path& test) try {
  // A folder may also hold large files of data.
  constexpr std::uintmax_t largest_test = 16U << 20U;
  if (!seen_.insert(test).second || file_size(test) > largest_test) return;
  const checks::Script script = checks::read_script(os::read_file(test));
  for (const checks::WrittenCall& call : script.calls) {
    std::string_view word = call.check_word;
    const auto takes = [&](std::string_view substitution) { return semantics::consume(word, substitution); };
    const fs::path start = takes("%S") || takes("%/S") || takes("%p") || takes("%/p") ? test.parent_path()
                           : takes("%s") || takes("%/s")                              ? test
                                                                                      : fs::path{};
    if (start.empty() || word.empty()) continue;
    const fs::path file = os::real_path(start.native() + std::string{word});
    if (file != test) readers_[file].push_back(reader_for(call, script, test));
  }
} catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): lit could not read it either.
}

std::vector<checks::Reader> Neighbours::readers_of(const fs::path& check_file) {
  const auto read_folder = [&](const fs::path& folder) {
    if (!seen_.insert(folder).second) return;
    for (const fs::path& test : list_files(folder, [](const fs::path&) { return false; }).files) add_test(test);
  };
  if (check_file.empty()) return {};
  read_folder(check_file.parent_path());
  for (fs::path folder = check_file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() == "Inputs") read_folder(folder.parent_path());
  }
  return readers_[check_file];
}

}  // namespace suite
