#include "oracle/repair/fix.hpp"

#include "cli/commands/commands.hpp"
#include "cli/io.hpp"
#include "cli/pair_command.hpp"
#include "cli/render/json.hpp"
#include "cli/render/patch.hpp"
#include "cli/render/wording.hpp"
#include "cli/replace_file.hpp"
#include "semantics/printable.hpp"
#include "suite/run_lines.hpp"

namespace cli {
namespace {

using Outcome = oracle::Fix::Outcome;

class FixCommand {
 public:
  std::vector<Flag> flags() {
    return {{"o", Flag::Value::Required, "FILE", "write the repaired check file there",
             [this](std::string_view value) { output_ = value; }},
            command_line::switch_flag("write", "repair the check file in place", in_place_),
            command_line::switch_flag(
                "force", "also repair where that could hide a bug, or where other RUN lines share the checks", force_)};
  }

  int run(const Request& request) {
    const Pair& pair = request.pair;
    if (in_place_ && output_) throw UserError("give either --write or -o, not both");
    if (in_place_ && !request.check_path)
      throw UserError("--write needs a check file; for a built-in case or standard input, use -o FILE");
    if (output_) refuse_to_overwrite(*output_, pair.input().name(), "input");
    const auto deadline = request.deadline;
    const oracle::Explanation explanation = oracle::find_pitfall(pair.file(), pair.input(), deadline);
    const oracle::Fix fix =
        oracle::find_fix({pair.draft(), pair.input(), explanation,
                          suite::other_runs(pair.draft().saved(), pair.file().options), force_, deadline});

    request.watchdog.stop();
    const bool repaired = fix.outcome == Outcome::Repaired;
    const bool held_back = repaired && in_place_ && !fix.shared_with.empty() && !force_;
    const std::optional<std::string> target = in_place_ ? request.check_path : output_;
    const bool writes = repaired && target && !held_back;
    if (writes) replace_file(*target, fix.text, in_place_ ? std::optional{pair.draft().saved().text()} : std::nullopt);

    std::string message = wording::describe(pair, fix, explanation);
    if (const std::string note = fix.outcome == Outcome::Mismatch ? pair.encoding_note() : ""; !note.empty())
      message += " " + note;
    if (held_back) message += " So nothing was written; once you have tried those, add --force.";
    if (writes) message += " Wrote " + semantics::printable(*target) + ".";
    if (request.format == Format::Json) {
      emit(json::render(pair, fix, message, writes));
    } else {
      // Standard output may be piped to `patch -p0`, so it has nothing but a patch that is safe to apply.
      const std::string patch = make_patch(pair.patch_path(), pair.draft().saved().text(), fix.text);
      if (repaired) emit_patch(patch, request.style);
      if (fix.outcome == Outcome::NeedsForce)
        print(Stream::Error, show_patch(patch, is_terminal(Stream::Error) ? request.style : Style{}));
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

int fix(const Invocation& invocation) {
  constexpr std::string_view summary =
      "Prints a patch that repairs a pitfall. The repair leaves the checks no weaker, and was right all along: it "
      "passes\n"
      "on this input, and on the input without what misled FileCheck. A mismatch is never repaired. Exits with 0 if "
      "the\n"
      "file is repaired or passes already, and else with 1.\n\n"
      "example: opt -S test.ll | whycheck fix test.ll --write\n";
  FixCommand command;
  return run_on_pair(invocation,
                     {summary, command.flags(), [&](const Request& request) { return command.run(request); }});
}

}  // namespace cli
