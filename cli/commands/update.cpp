#include "suite/update/update.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <fmt/ranges.h>
#include "cli/patch_path.hpp"
#include "cli/render/error.hpp"
#include "cli/render/json_parts.hpp"
#include "cli/render/patch.hpp"
#include "cli/render/wording.hpp"
#include "cli/replace_file.hpp"
#include "cli/run_report.hpp"
#include "cli/suite_flags.hpp"
#include "semantics/printable.hpp"

namespace cli {
namespace {

using suite::update::Update;
using Result = Update::Result;

struct Outcome {
  std::string file;
  std::string_view result;
  std::string message;
  std::string patch;
  std::optional<UserError> error;
};

UserError error_for(const Update& update) {
  if (update.refusal) return user_error(*update.refusal);
  const suite::Failure& failure = *update.failure;
  std::string message = describe(failure);
  message.pop_back();
  if (update.new_text != update.old_text) {
    message.insert(0, "with the new checks in it, a RUN line fails: ");
  } else if (failure.run_line) {
    message.insert(0, fmt::format("the RUN line on line {} fails: ", failure.run_line->value()));
  }
  UserError error{message, "tool-failed"};
  error.output = failure.output;
  if (failure.culprit && suite::is_negated(failure.culprit->words) &&
      suite::names_filecheck(*suite::program_of(failure.culprit->words))) {
    return UserError{"it has a FileCheck under `not`, for which no checks can be generated", "tool-failed"};
  }
  return error;
}

std::string caveat(const Update& update) {
  std::string text;
  if (!update.kept.empty() && update.result == Result::Stale)
    text += fmt::format("; kept {} of output outside {}", wording::counted(update.kept.size(), "check"),
                        update.functions == 1 ? "it" : "them");
  if (!update.still_failing.empty())
    text += fmt::format("; the checks of `{}` were left out, and still fail", fmt::join(update.still_failing, "`, `"));
  return text;
}

class UpdateCommand {
 public:
  explicit UpdateCommand(const Invocation& invocation) : invocation_(invocation) {}

  std::vector<Flag> flags() {
    std::vector<Flag> table = wishes_.options.table();
    table.insert(table.end(),
                 {command_line::switch_flag("check", "change nothing; print the patch, and exit with 1 if there is one",
                                            only_checks_),
                  command_line::switch_flag(
                      "force", "also replace the checks of functions that were written by hand or by another generator",
                      wishes_.force)});
    std::ranges::move(lit_.table(), std::back_inserter(table));
    return table;
  }

  int run(const PlainRequest& request) {
    wishes_.keeps_scope = only_checks_;
    std::vector<Outcome> outcomes;
    for (const Update& update : plan(request)) outcomes.push_back(carry_out(update));
    if (outcomes.empty()) {
      UserError error{"no test there has generated checks", "no-tests"};
      error.hint = "In a folder, only tests that whycheck has generated are updated. To start on a test, name it.";
      throw error;
    }
    if (request.format == Format::Json) {
      emit(json::document({{"tests", json::array_of(outcomes, fields_of)}}));
    } else {
      for (const Outcome& outcome : outcomes) show(outcome, request.style);
    }
    const auto has = [&](std::string_view result) {
      return std::ranges::count(outcomes, result, &Outcome::result) > 0;
    };
    return has("stale") || has("refused") || (!has("updated") && !has("unchanged")) ? status::failure : status::success;
  }

 private:
  [[nodiscard]] std::vector<Update> plan(const PlainRequest& request) const {
    const os::HeldSignals signals;
    Progress progress;
    return plan_updates(lit_.selection(request), lit_.settings(invocation_, signals, progress), wishes_, !only_checks_);
  }

  [[nodiscard]] Outcome carry_out(const Update& update) const {
    const std::string file = shown_path(update.file);
    const auto refused = [&](const UserError& error) { return Outcome{file, "refused", error.what(), "", error}; };
    switch (update.result) {
      case Result::Fresh: return {file, "unchanged", "its checks are up to date" + caveat(update)};
      case Result::Skipped: return {file, "skipped", "lit does not support it here, so it was not updated"};
      case Result::Refused: return refused(error_for(update));
      case Result::Stale: break;
    }
    if (only_checks_)
      return {file, "stale", "its checks are out of date",
              make_patch(patch_path(file), update.old_text, update.new_text)};
    try {
      replace_file(update.file, update.new_text, update.old_text);
    } catch (const UserError& error) {
      return refused(error);
    }
    return {file, "updated",
            "wrote checks for " +
                (update.functions > 0 ? wording::counted(update.functions, "function") : "the whole output") +
                caveat(update)};
  }

  /// Standard output is the patch and nothing else.
  static void show(const Outcome& outcome, const Style& style) {
    emit_patch(outcome.patch, style);
    if (!outcome.error) {
      print(Stream::Error,
            fmt::format("{}: {}\n", semantics::printable(outcome.file), semantics::printable(outcome.message)));
      return;
    }
    UserError error{outcome.file + " was left as it is: " + outcome.message};
    error.hint = outcome.error->hint;
    error.output = outcome.error->output;
    print(Stream::Error, render_error(error, "error", Style::for_stream(Stream::Error, std::nullopt)));
  }

  static json::Json fields_of(const Outcome& outcome) {
    return {{"file", outcome.file},
            {"result", outcome.result},
            {"message", outcome.message},
            {"code", json::text_or_null(outcome.error ? outcome.error->code : "")},
            {"hint", json::text_or_null(outcome.error ? outcome.error->hint : "")},
            {"patch", json::text_or_null(outcome.patch)}};
  }

  const Invocation& invocation_;
  LitFlags lit_;
  suite::update::Wishes wishes_;
  bool only_checks_ = false;
};

}  // namespace

int update(const Invocation& invocation) {
  UpdateCommand command{invocation};
  return run_plain(invocation, {.arguments = "TEST... [FLAGS] [-- LIT_ARGS]",
                                .summary = "Runs each test's RUN lines through lit, and writes checks for each "
                                           "function in their output. A renaming passes\n"
                                           "them, and any other change fails. They are verified before they are "
                                           "written. Exits with 1 if a test is refused.\n\n"
                                           "example: whycheck update test/fold.ll --function=add_zero\n",
                                .flags = command.flags(),
                                .run = [&](const PlainRequest& request) { return command.run(request); },
                                .takes = Takes::PathsAndWordsForLit});
}

}  // namespace cli
