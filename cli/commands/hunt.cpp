#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/options/pair_command.hpp"
#include "cli/progress.hpp"
#include "oracle/hunt/hunt.hpp"
#include "report/pair/hunt.hpp"
#include "suite/replace_file.hpp"

namespace cli {
namespace {

/// Applies a decoy, whose offsets are into the canonical input, to the input as it was saved, so that tabs and CRLFs
/// stay.
std::string edited(const checks::Pair& pair, oracle::hunt::Decoy decoy) {
  const std::string_view saved = pair.saved_input().text();
  const bool has_crlf = pair.saved_input().text_of(semantics::Line{1}).ends_with('\r');
  const auto in_saved = [&](semantics::Offset offset) {
    const std::size_t byte = pair.locate(offset).place.byte;
    const bool splits_crlf = byte > 0 && saved.substr(byte - 1, 2) == "\r\n";
    return semantics::Offset{splits_crlf ? byte - 1 : byte};
  };
  for (oracle::hunt::Change& change : decoy.changes) {
    change.span = {in_saved(change.span.begin), in_saved(change.span.end)};
    std::string text;
    for (const char c : change.text) text.append(c == '\n' && has_crlf ? "\r" : "").push_back(c);
    change.text = std::move(text);
  }
  return decoy.applied_to(saved);
}

class HuntCommand {
 public:
  Options options() {
    return {
        text_option("o", "PATH", "write the input there; with --all, a folder with one for each directive", output_),
        switch_option("all", "find an input for each directive that can be misled", wants_all_)};
  }

  [[nodiscard]] int run(const PairRequest& request) const {
    const checks::Pair& pair = request.pair;
    const report::HuntReport report = search(request);
    if (report.is_real && report.result.bound == oracle::hunt::Bound::NoStart) {
      if (const std::string limit = oracle::find_pitfall(pair.file(), pair.input(), request.deadline).limit;
          !limit.empty())
        throw checks::UserError("whycheck cannot tell whether '" + pair.input().name() + "' meets the checks: " + limit,
                                "limit");
      checks::UserError error{"'" + pair.input().name() +
                              "' does not meet the checks, so there is nothing to start from"};
      error.hint = "`whycheck explain` says why. Without --input-file, `hunt` makes up an input of its own.";
      if (const std::string note = pair.encoding_note(); !note.empty()) error.hint += " " + note;
      throw error;
    }
    if (output_ && !report.described.empty()) write(request, report, *output_);
    emit(request.format == Format::Json ? report::json::render(report)
                                        : report::render_text(pair, report, request.style));
    return report.result.outcome == oracle::hunt::Outcome::Found ? status::failure : status::success;
  }

 private:
  [[nodiscard]] report::HuntReport search(const PairRequest& request) const {
    const checks::Pair& pair = request.pair;
    report::HuntReport report{.is_real = !pair.input().name().empty()};
    Progress progress;
    report.result = oracle::hunt::hunt(
        {pair.file(), report.is_real ? &pair.input() : nullptr, wants_all_, request.deadline,
         [&](std::size_t done, std::size_t total) { progress.show("directives tried", done, total); }});
    for (const oracle::hunt::Find& find : report.result.finds) {
      checks::Pair judged{pair.draft().saved(), pair.file().options};
      judged.set_input({"input", report.is_real ? edited(pair, find.edits) : find.input});
      // Next to a stray CR, editing the saved bytes can give another canonical text than hunt judged. If so, judge it
      // again.
      const oracle::Explanation explanation =
          judged.input().text() == find.input ? find.explanation
                                              : oracle::find_pitfall(judged.file(), judged.input(), request.deadline);
      if (explanation.causes.empty()) throw std::logic_error("an input that hunt found is not a pitfall");
      report.described.push_back(report::describe_find(judged, explanation, find, request.style));
    }
    return report;
  }

  void write(const PairRequest& request, const report::HuntReport& report, const std::string& path) const {
    std::error_code error;
    if (wants_all_) std::filesystem::create_directories(path, error);
    if (error) throw checks::UserError("cannot make the folder '" + path + "': " + error.message(), "io");
    for (const report::DescribedFind& each : report.described) {
      const std::string target = wants_all_ ? path + "/" + each.file_name : path;
      suite::refuse_to_overwrite(target, request.check_path.value_or(""), "check file");
      suite::refuse_to_overwrite(target, request.pair.input().name(), "input");
      suite::replace_file(target, each.input);
    }
  }

  std::optional<std::string> output_;
  bool wants_all_ = false;
};

}  // namespace

Command hunt_command() {
  const auto command = std::make_shared<HuntCommand>();
  return on_pair(
      {.name = "hunt",
       .title = "build an input that meets the checks, and on which FileCheck fails",
       .description = "Builds a small input that meets every check, and on which FileCheck fails all the same. With "
                      "--input-file, it makes the fewest edits to that output instead. Exits with 1 if it finds one, "
                      "and else with 0. Standard input is not read.",
       .example = "whycheck hunt test.ll -o trap.txt",
       .options = command->options()},
      {.run = [command](const PairRequest& request) { return command->run(request); },
       .needs_input = [] { return false; }});
}

}  // namespace cli
