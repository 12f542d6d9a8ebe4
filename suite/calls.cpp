#include "suite/calls.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

#include "command_line/filecheck_flags.hpp"
#include "os/files.hpp"

namespace suite {

namespace fs = std::filesystem;

fs::path Call::current_checks() const {
  std::error_code missing;
  return fs::is_regular_file(check_path, missing) && os::read_file(check_path) == os::read_file(checks) ? check_path
                                                                                                        : checks;
}

bool Call::has_source_file() const {
  return current_checks() == check_path && std::ranges::count(check_path, "Output") == 0;
}

std::vector<Call> read_calls(const fs::path& folder) {
  constexpr std::size_t fields_before_words = 3;
  std::vector<fs::path> notes;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
    if (entry.path().extension() == ".call") notes.push_back(entry.path());
  }
  std::ranges::sort(notes);

  std::vector<Call> calls;
  for (fs::path& path : notes) {
    std::vector<std::string> fields;
    boost::split(fields, os::read_file(path), [](char c) { return c == '\0'; });
    fields.pop_back();
    if (fields.size() < fields_before_words) continue;  // A time-out killed the drop-in as it wrote.
    command_line::FileCheckFlags flags;
    const auto parsed = parse_words(std::span{fields}.subspan(fields_before_words), flags.whole_table(), "FileCheck");
    Call& call = calls.emplace_back(Call{fields[1], std::stoi(fields[0]), flags.options, flags.allow_empty,
                                         parsed.positional.value_or(""), fields[2]});
    if (!exists(path.replace_extension(".input"))) continue;
    call.input = path;
    call.checks = path.replace_extension(".check");
  }
  return calls;
}

}  // namespace suite
