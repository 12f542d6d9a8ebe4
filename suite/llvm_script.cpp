#include "suite/llvm_script.hpp"

#include <algorithm>

#include "checks/generate/old_checks.hpp"
#include "checks/generate/rewrite.hpp"
#include "checks/rules/lint/test_file.hpp"
#include "checks/script_note.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "semantics/lines.hpp"

namespace suite {
namespace {

namespace fs = std::filesystem;
using checks::UserError;
using checks::accept::Hunk;
using semantics::Line;
using semantics::Source;

/// The note gives only the name, so that a test cannot choose what else is run.
std::optional<fs::path> find_script(const fs::path& test, std::string_view noted, const fs::path& utils) {
  const std::string_view name = semantics::base_name(noted);
  if (!name.starts_with("update_") || !name.ends_with(".py")) return std::nullopt;
  std::vector<fs::path> folders;
  if (!utils.empty()) folders.push_back(absolute(utils));
  for (fs::path folder = test.parent_path(); utils.empty() && folder.has_relative_path();
       folder = folder.parent_path()) {
    // In a folder such as /tmp, another user could have put a script there.
    if ((fs::status(folder).permissions() & fs::perms::others_write) != fs::perms::none) break;
    folders.insert(folders.end(), {folder / "utils", folder / "llvm" / "utils"});
  }
  const auto has_it = [&](const fs::path& folder) {
    std::error_code unreadable;
    return is_regular_file(folder / name, unreadable) && is_directory(folder / "UpdateTestChecks", unreadable);
  };
  const auto found = std::ranges::find_if(folders, has_it);
  return found != folders.end() ? std::optional{*found / name} : std::nullopt;
}

std::string run_on_copy(const fs::path& script, const Source& test, const std::string& tool_path) {
  const os::TemporaryFolder folder;
  const fs::path original = test.name();
  const fs::path copy = folder.path() / original.filename();
  os::write_new_file(copy, test.text());
  create_directory_symlink(original.parent_path() / "Inputs", folder.path() / "Inputs");
  const semantics::Deadline deadline = semantics::deadline_after(checks::generate::time_to_verify);
  const os::Finished done = os::run({.words = {"python3", "-B", script, copy},
                                     .folder = folder.path(),
                                     .changed_environment = {{"PATH", tool_path}},
                                     .should_stop = [&](std::string_view) { return semantics::has_passed(deadline); }});
  if (done.status == 0) return os::read_file(copy);
  const std::vector<std::string_view> said = semantics::lines_of(done.output);
  throw UserError("it failed" + (said.empty() ? "" : ": " + std::string{said.back()}));
}

/// The first and the last line of each function's checks, if no other check lies between them.
std::map<std::string, std::pair<Line, Line>> checks_by_function(const Source& text, const ReviewedFile& file) {
  std::vector<semantics::Options> options;
  std::ranges::transform(file.calls, std::back_inserter(options), &ReviewedCall::options);
  const checks::rules::TestFile test{text, options};
  std::map<std::string, std::pair<Line, Line>> ranges;
  std::set<std::string> scattered{""};
  std::string last;
  for (const checks::generate::OldBlock& block : checks::generate::old_blocks(text, test.marks.live)) {
    const auto [range, is_new] = ranges.try_emplace(block.function, block.marks.front()->line, Line{});
    range->second.second = block.marks.back()->line;
    if (std::exchange(last, block.function) != block.function && !is_new) scattered.insert(block.function);
  }
  std::erase_if(ranges, [&](const auto& each) { return scattered.contains(each.first); });
  return ranges;
}

/// The file's hunks, where those of each wholly accepted function give way to one with the script's text.
struct Mixed {
  checks::accept::Proposal proposal;
  std::vector<bool> is_accepted;
};

Mixed mix(const ReviewedFile& file, const Source& scripted) {
  const Source& old = file.source;
  Mixed mixed{{{}, file.readers}, {}};
  // The script need not check a line that we would. What it drops of the old checks has a witness.
  // Which names it leaves open is its own affair, since its next run would do the same.
  for (checks::Reader& call : mixed.proposal.calls) {
    call.must_match.clear();
    call.heeds_names = false;
  }
  std::vector<bool> is_taken(file.hunks.size());
  const auto is_accepted = [&](std::size_t index) {
    return file.states[index].decision == ReviewedHunk::Decision::Accepted;
  };
  const auto take = [&](std::pair<Line, Line> lines, semantics::Span text, std::string_view new_text) {
    const auto is_inside = [&](const semantics::Splice& splice) {
      return text.begin.value() <= splice.begin && splice.begin <= text.end.value() + 1;
    };
    std::vector<std::size_t> own;
    for (std::size_t index = 0; index < file.hunks.size(); ++index) {
      if (std::ranges::none_of(file.hunks[index].splices, is_inside)) continue;
      if (!is_accepted(index) || !std::ranges::all_of(file.hunks[index].splices, is_inside)) return;
      own.push_back(index);
    }
    if (own.empty()) return;
    Hunk hunk{.line = lines.first, .splices = {{text.begin.value(), text.end.value(), std::string{new_text}}}};
    for (const Line line : ids_between(lines.first, lines.second + 1)) hunk.replaced.insert(line);
    for (const std::size_t index : own) {
      is_taken[index] = true;
      std::ranges::copy(file.hunks[index].witnesses, std::back_inserter(hunk.witnesses));
    }
    mixed.proposal.hunks.push_back(std::move(hunk));
    mixed.is_accepted.push_back(true);
  };
  if (file.count(ReviewedHunk::Decision::Accepted) == file.hunks.size()) {
    take({Line{1}, old.last_line()}, semantics::whole(old.text()), scripted.text());
    return mixed;
  }
  const auto span_in = [](const Source& text, std::pair<Line, Line> lines) {
    return text.span_of(lines.first).hull(text.span_of(lines.second));
  };
  const auto theirs = checks_by_function(scripted, file);
  for (const auto& [name, lines] : checks_by_function(old, file)) {
    if (theirs.contains(name))
      take(lines, span_in(old, lines), slice(scripted.text(), span_in(scripted, theirs.at(name))));
  }
  for (std::size_t index = 0; index < file.hunks.size(); ++index) {
    if (is_taken[index]) continue;
    mixed.proposal.hunks.push_back(file.hunks[index]);
    mixed.is_accepted.push_back(is_accepted(index));
  }
  return mixed;
}

/// The lines that are no comments.
std::vector<std::string_view> code_of(std::string_view text) {
  std::vector<std::string_view> lines = semantics::lines_of(text);
  std::erase_if(lines, [](std::string_view line) {
    return semantics::trim(line).empty() || semantics::starts_with_any(semantics::trim_left(line), {";", "//", "#"});
  });
  return lines;
}

}  // namespace

void ask_llvm_script(const Review& review, ReviewedFile& file, const fs::path& utils) try {
  const std::optional<checks::ScriptNote> note = checks::find_script_note(file.source);
  if (!note || file.is_closed || file.regenerated || file.count(ReviewedHunk::Decision::Accepted) == 0) return;
  const std::optional<fs::path> script = find_script(file.source.name(), note->script, utils);
  const std::string& tool_path = review.tests[file.tests.front()].record.tool_path;
  if (!script || tool_path.empty()) return;
  const Source scripted{file.source.name(), run_on_copy(*script, file.source, tool_path)};
  const Mixed mixed = mix(file, scripted);
  checks::ApprovedText text = approve(file.source, mixed.proposal, file.elsewhere, mixed.is_accepted,
                                      semantics::deadline_after(checks::generate::time_to_verify));
  if (code_of(text.after()) != code_of(text.before())) throw UserError("it changes more than comments");
  file.scripted = std::move(text);
} catch (const std::runtime_error& error) {
  file.script_fault = error.what();
}

}  // namespace suite
