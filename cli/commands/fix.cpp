#include "checks/fix/fix.hpp"
#include "checks/run_lines/run_lines.hpp"
#include "cli/commands/commands.hpp"
#include "cli/io.hpp"
#include "cli/options/pair_command.hpp"
#include "report/pair/json.hpp"
#include "report/patch.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"
#include "suite/replace_file.hpp"

namespace cli {
namespace {

using Outcome = checks::Fix::Outcome;

class FixCommand {
 public:
  Options options() {
    return {text_option("o", "FILE", "write the repaired check file there", output_),
            switch_option("write", "repair the check file in place", in_place_),
            switch_option("force", "also repair where that could hide a bug, or where other RUN lines share the checks",
                          force_)};
  }

  int run(const PairRequest& request) {
    const checks::Pair& pair = request.pair;
    if (in_place_ && output_) throw checks::UserError("give either --write or -o, not both");
    if (in_place_ && !request.check_path)
      throw checks::UserError("--write needs a check file; for a built-in case or standard input, use -o FILE");
    if (output_) suite::refuse_to_overwrite(*output_, pair.input().name(), "input");
    const auto deadline = request.deadline;
    const oracle::Explanation explanation = oracle::find_pitfall(pair.file(), pair.input(), deadline);
    const checks::Fix fix =
        checks::find_fix({pair.draft(), pair.input(), explanation,
                          checks::other_runs(pair.draft().saved(), pair.file().options), force_, deadline});

    const bool repaired = fix.outcome == Outcome::Repaired;
    const bool held_back = repaired && in_place_ && !fix.shared_with.empty() && !force_;
    const std::optional<std::string> target = in_place_ ? request.check_path : output_;
    const bool writes = repaired && target && !held_back;
    if (writes) suite::write_checks(*target, *fix.text, in_place_ ? suite::Target::SameFile : suite::Target::OtherFile);

    std::string message = report::wording::describe(pair, fix, explanation);
    if (const std::string note = fix.outcome == Outcome::Mismatch ? pair.encoding_note() : ""; !note.empty())
      message += " " + note;
    if (held_back) message += " So nothing was written; once you have tried those, add --force.";
    if (writes) message += " Wrote " + semantics::printable(*target) + ".";
    if (request.format == Format::Json) {
      emit(report::json::render(pair, fix, message, writes));
    } else {
      // Standard output may be piped to `patch -p0`, so it has nothing but a patch that is safe to apply.
      const std::string patch =
          fix.text ? report::make_patch(pair.patch_path(), fix.text->before(), fix.text->after()) : "";
      if (repaired) emit_patch(patch, request.style);
      if (fix.outcome == Outcome::NeedsForce)
        print(Stream::Error, report::show_patch(patch, is_terminal(Stream::Error) ? request.style : report::Style{}));
      print(Stream::Error, request.style.wrap("whycheck: " + message, 0));
    }
    return (repaired && !held_back) || fix.outcome == Outcome::Passing ? status::success : status::failure;
  }

 private:
  std::optional<std::string> output_;
  bool in_place_ = false;
  bool force_ = false;
};

}  // namespace

Command fix_command() {
  const auto command = std::make_shared<FixCommand>();
  return on_pair(
      {.name = "fix",
       .title = "repair a pitfall, with a patch that has been tried",
       .description = "Prints a patch that repairs a pitfall. The repair leaves the checks no weaker, and was right "
                      "all along: it passes on this input, and on the input without what misled FileCheck. A mismatch "
                      "is never repaired. Exits with 0 if the file is repaired or passes already, and else with 1.",
       .example = "opt -S test.ll | whycheck fix test.ll --write",
       .options = command->options()},
      {[command](const PairRequest& request) { return command->run(request); }});
}

}  // namespace cli
