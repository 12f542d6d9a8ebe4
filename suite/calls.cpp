#include "suite/calls.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

#include "command_line/filecheck_flags.hpp"
#include "os/files.hpp"

namespace suite {

namespace fs = std::filesystem;

namespace {

command_line::ParsedWords parse_into(command_line::FileCheckFlags& flags, std::span<const std::string> words) {
  flags.options.release = command_line::release_in(words, semantics::Release::Llvm22);
  return parse_words(words, flags.whole_table(), "FileCheck");
}

}  // namespace

semantics::Options options_in(std::span<const std::string> words) {
  command_line::FileCheckFlags flags;
  static_cast<void>(parse_into(flags, words));
  return flags.options;
}

fs::path Call::current_checks() const {
  std::error_code missing;
  return fs::is_regular_file(check_path, missing) && os::read_file(check_path) == os::read_file(checks) ? check_path
                                                                                                        : checks;
}

bool Call::has_source_file() const {
  return current_checks() == check_path && std::ranges::count(check_path, "Output") == 0;
}

std::vector<Call> read_calls(const fs::path& folder) {
  constexpr std::size_t fields_before_words = 7;
  std::vector<fs::path> notes;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
    if (entry.path().extension() == ".call") notes.push_back(entry.path());
  }
  std::ranges::sort(notes, {}, [](const fs::path& path) { return semantics::base_name(path.native()); });

  std::vector<Call> calls;
  for (fs::path& path : notes) {
    std::vector<std::string> fields;
    boost::split(fields, os::read_file(path), [](char c) { return c == '\0'; });
    fields.pop_back();
    if (fields.size() < fields_before_words) continue;  // A time-out killed the drop-in as it wrote.
    command_line::FileCheckFlags flags;
    const auto parsed = parse_into(flags, std::span{fields}.subspan(fields_before_words));
    Call& call = calls.emplace_back(Call{.test = fields[4],
                                         .run_line = semantics::Line{std::strtoul(fields[5].c_str(), nullptr, 10)},
                                         .status = std::stoi(fields[1]),
                                         .options = flags.options,
                                         .allows_empty = flags.allow_empty,
                                         .check_word = parsed.positional.value_or(""),
                                         .check_path = fields[6],
                                         .own_program = fields[2],
                                         .is_other_dialect = !fields[2].empty() && fields[3].empty(),
                                         .is_disputed = (fields[0] == "0") != (fields[1] == "0")});
    if (!exists(path.replace_extension(".input"))) continue;
    call.input = path;
    call.checks = path.replace_extension(".check");
  }
  return calls;
}

}  // namespace suite
