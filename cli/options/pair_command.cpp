#include "cli/options/pair_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <system_error>

#include "cli/options/lit.hpp"
#include "oracle/greedy_run.hpp"
#include "report/error.hpp"
#include "suite/patch_path.hpp"

namespace cli {
namespace {

using checks::Pair;
using semantics::Source;

/// lit gives FileCheck absolute paths, which would fill the screen.
std::string relative_name(const std::string& path) {
  return path.starts_with('/') ? shown_path(path) : shown_name(path);
}

struct PairOptions {
  std::optional<std::string> case_name;
  std::optional<std::string> old_input_path;
  Seconds timeout = default_timeout;
  /// Set by the drop-in's --explain. The drop-in has consumed both files, which may be pipes, so it sends them on
  /// standard input: this many bytes of checks, and then the input.
  std::optional<std::size_t> piped_checks;
};

class PairLoader {
 public:
  PairLoader(const CommandLine& line, const PairOptions& options, const PairAction& action)
      : line_(line), flags_(line.filecheck), options_(options), action_(action) {}

  int run() try {
    const std::optional<std::string> check_path = line_.argument();
    Pair pair = options_.case_name ? load_case(check_path) : load_files(check_path);
    const semantics::Deadline deadline = semantics::deadline_after(options_.timeout);
    if (options_.old_input_path) load_old_input(pair, *options_.old_input_path, deadline);
    for (const checks::UserError& warning : pair.warnings())
      print(Stream::Error, report::render_error(warning, "warning", line_.style(Stream::Error)));
    return action_.run({pair, line_.format, line_.style(), deadline, check_path == "-" ? std::nullopt : check_path,
                        flags_.allow_empty});
  } catch (const checks::UserError& error) {
    if (!checks_ || (error.code != "syntax" && error.code != "empty-input")) throw;
    if (const auto status = action_.run_refused({*checks_, flags_.options, error, line_.format, line_.style()}))
      return *status;
    throw;
  }

 private:
  [[nodiscard]] bool takes_input() const { return action_.needs_input() || flags_.input_path != "-"; }

  [[nodiscard]] Pair load_case(const std::optional<std::string>& check_path) const {
    if (check_path) throw checks::UserError("give either a check file or --case, not both");
    const cases::Case& found = case_named(*options_.case_name);
    const std::string stem = "cases/" + std::string{found.name};
    Pair pair{{stem + ".check", std::string{found.check}}, flags_.options};
    if (takes_input())
      pair.set_input(flags_.input_path == "-" ? Source{stem + ".input", std::string{found.input}} : read_input());
    return pair;
  }

  [[nodiscard]] Pair load_files(const std::optional<std::string>& check_path) {
    if (!check_path) {
      checks::UserError error{"no check file was given"};
      error.hint = fmt::format("usage: {0} CHECKFILE [--input-file FILE], or try: {0} --case label-at-call",
                               line_.invocation.name.shown);
      throw error;
    }
    if (options_.piped_checks) return load_piped(*check_path, *options_.piped_checks);
    Source checks = read_source("check file", *check_path);
    if (action_.run_refused) checks_ = checks;
    Pair pair{std::move(checks), flags_.options, suite::patch_path(*check_path)};
    if (takes_input()) pair.set_input(read_input());
    return pair;
  }

  [[nodiscard]] Pair load_piped(const std::string& check_path, std::size_t size) const {
    const Source both = read_source("input", "-");
    Pair pair{{relative_name(check_path), std::string{both.text().substr(0, size)}}, flags_.options};
    pair.set_input(
        {relative_name(flags_.input_path), std::string{both.text().substr(std::min(size, both.text().size()))}});
    return pair;
  }

  void load_old_input(Pair& pair, const std::string& path, semantics::Deadline deadline) const {
    if (path == "-" && flags_.input_path == "-" && !options_.case_name)
      throw checks::UserError("the input and the old input cannot both be standard input");
    const Source old = read_source("old input", path);
    if (pair.set_old_input(old, deadline)) return;
    const oracle::GreedyRun run =
        oracle::run_greedy(pair.file(), canonical(std::string{old.text()}, flags_.options.blanks()), deadline);
    throw checks::UserError(fmt::format("the checks do not pass on the old input '{}', but fail at {}", old.name(),
                                        pair.locate(run.errors.front().step.directive).text()),
                            "old-input-fails",
                            pair.draft().passes(pair.input().text(), deadline)
                                ? "They pass on the input, so the two may be the wrong way round."
                                : "Give an output from before the change, or leave --old-input out, and the diff is "
                                  "guessed from the checks.");
  }

  [[nodiscard]] Source read_input() const {
    const std::string& path = flags_.input_path;
    if (path == "-" && is_terminal(Stream::In)) {
      print(Stream::Error,
            "whycheck: waiting for the output to check on standard input. Type it and press Ctrl-D,\n"
            "or press Ctrl-C and run again with a pipe or --input-file FILE.\n");
    }
    Source input = read_source("input file", path);
    if (input.text().empty() && !flags_.allow_empty) throw checks::empty_input_error(input.name());
    return input;
  }

  const CommandLine& line_;
  const command_line::FileCheckFlags& flags_;
  const PairOptions& options_;
  const PairAction& action_;
  std::optional<Source> checks_;
};

}  // namespace

Source read_source(std::string_view role, const std::string& path) {
  try {
    return {relative_name(path), os::read_file(path)};
  } catch (const std::system_error& error) {
    throw checks::UserError(fmt::format("cannot read the {} '{}': {}", role, shown_name(path), error.code().message()),
                            checks::code_for(error.code()));
  }
}

Command on_pair(Command command, PairAction action) {
  const auto options = std::make_shared<PairOptions>();
  Option case_option =
      text_option("case", "NAME", "use a built-in example; `whycheck cases` lists them", options->case_name);
  case_option.suggestions = case_names();
  command.options.insert(command.options.end(),
                         {case_option, timeout_option("give up after this long (default: 10)", options->timeout),
                          number_option("piped-checks", "", "", options->piped_checks)});
  if (action.takes_old_input)
    command.options.push_back(
        text_option("old-input", "FILE", "an earlier output, on which the checks pass, so that the diff need not guess",
                    options->old_input_path));
  command.usage = "CHECKFILE [--input-file FILE] [FLAGS]";
  command.takes = Takes::FileCheckWords;
  command.run = [options, action = std::move(action)](const CommandLine& line) {
    return PairLoader{line, *options, action}.run();
  };
  return command;
}

Option all_option(report::TextOptions& options) {
  return switch_option("all", "show every failure in full, not only the first few", options.all);
}

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const cases::Case& each : cases::all()) names.emplace_back(each.name);
  return names;
}

const cases::Case& case_named(std::string_view name) {
  const auto found = std::ranges::find(cases::all(), name, &cases::Case::name);
  if (found != cases::all().end()) return *found;
  checks::UserError error{"there is no case named '" + std::string{name} + "'"};
  error.hint = "`whycheck cases` lists them.";
  throw error;
}

}  // namespace cli
