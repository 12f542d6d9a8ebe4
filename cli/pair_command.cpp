#include "cli/pair_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "cases/cases.hpp"
#include "cli/io.hpp"
#include "cli/render/error.hpp"
#include "cli/version.hpp"
#include "command_line/filecheck_flags.hpp"
#include "command_line/words.hpp"

namespace cli {
namespace {

using semantics::Source;
using Value = Flag::Value;

Source read_source(std::string_view role, const std::string& path) {
  try {
    return {shown_name(path), os::read_file(path)};
  } catch (const std::system_error& error) {
    throw UserError(fmt::format("cannot read the {} '{}': {}", role, shown_name(path), error.code().message()),
                    code_for(error.code()));
  }
}

class Runner {
 public:
  Runner(const Invocation& invocation, const PairCommand& command) : invocation_(invocation), command_(command) {}

  int run() try {
    try {
      const std::optional<std::string> check_path = read_flags();
      if (flags_.help || flags_.version) {
        emit(flags_.help ? help() : std::string{version_line});
        return status::success;
      }
      const Pair pair = case_name_ ? load_case(check_path) : load_files(check_path);
      for (const UserError& warning : pair.warnings())
        print(Stream::Error, render_error(warning, "warning", style(Stream::Error)));
      const semantics::Deadline deadline = semantics::deadline_after(timeout_);
      Watchdog watchdog{deadline, [this] { return report_error(timeout_error(), format_, style(Stream::Error)); }};
      return command_.run(
          {pair, format_, style(Stream::Out), deadline, check_path == "-" ? std::nullopt : check_path, watchdog});
    } catch (const UserError& error) {
      if (!checks_ || (error.code != "syntax" && error.code != "empty-input")) throw;
      if (const auto status = command_.run_refused({*checks_, flags_.options, error, format_, style(Stream::Out)}))
        return *status;
      throw;
    }
  } catch (const std::exception&) {
    return report_error(current_error(), format_, style(Stream::Error));
  }

 private:
  std::vector<Flag> own_table() {
    std::vector<Flag> table{
        {"case", Value::Required, "NAME", "use a built-in example; `whycheck cases` lists them",
         [this](std::string_view value) { case_name_ = value; }},
        format_flag(format_, command_.formats),
        timeout_flag(timeout_, "give up after this long (default: 10)"),
        // The drop-in has read both files already, perhaps from pipes. It sends this many bytes of checks, then the
        // input.
        {"piped-checks", Value::Required, "", "",
         [this](std::string_view value) { piped_checks_ = command_line::unsigned_value(value); }},
    };
    table.insert(table.end(), command_.flags.begin(), command_.flags.end());
    return table;
  }

  std::optional<std::string> read_flags() {
    std::vector<Flag> table = flags_.whole_table();
    std::ranges::move(own_table(), std::back_inserter(table));
    command_line::ParsedWords parsed;
    try {
      parsed = parse_words(command_line::all_words(invocation_.arguments), table, invocation_.name.shown);
    } catch (const std::runtime_error& error) {
      throw UserError(error.what());
    }
    // FileCheck reads `--html` as `-h` and more letters, and so prints its help. Here a mistyped flag is an error.
    if (parsed.errors.empty() && (flags_.help || flags_.version)) return std::nullopt;
    if (parsed.errors.empty()) parsed.errors = flags_.complaints();
    if (parsed.errors.empty()) return parsed.positional;
    UserError error = usage_error(parsed.errors);
    if (parsed.errors.front().starts_with("Too many"))
      error.hint = "Give only the check file. The input comes from --input-file FILE, or from a pipe.";
    throw error;
  }

  [[nodiscard]] std::string help() {
    return fmt::format(
        "usage: {} CHECKFILE [--input-file FILE] [FLAGS]\n\n{}\nFlags:\n{}\nFileCheck's flags, with one dash or "
        "two:\n{}\n"
        "FileCheck's other flags, such as -v and --dump-input, are accepted and have no effect.\n",
        invocation_.name.shown, command_.summary, describe(own_table()), describe(flags_.matching_table()));
  }

  [[nodiscard]] bool takes_input() const { return command_.needs_input || flags_.input_path != "-"; }

  [[nodiscard]] Pair load_case(const std::optional<std::string>& check_path) const {
    if (check_path) throw UserError("give either a check file or --case, not both");
    const cases::Case& found = case_named(*case_name_);
    const std::string stem = "cases/" + std::string{found.name};
    Pair pair{{stem + ".check", std::string{found.check}}, flags_.options};
    if (takes_input())
      pair.set_input(flags_.input_path == "-" ? Source{stem + ".input", std::string{found.input}} : read_input());
    return pair;
  }

  [[nodiscard]] Pair load_files(const std::optional<std::string>& check_path) {
    if (!check_path) {
      UserError error{"no check file was given"};
      error.hint = fmt::format("usage: {0} CHECKFILE [--input-file FILE], or try: {0} --case label-at-call",
                               invocation_.name.shown);
      throw error;
    }
    if (piped_checks_) return load_piped(*check_path, *piped_checks_);
    Source checks = read_source("check file", *check_path);
    if (command_.run_refused) checks_ = checks;
    Pair pair{std::move(checks), flags_.options};
    if (takes_input()) pair.set_input(read_input());
    return pair;
  }

  [[nodiscard]] Pair load_piped(const std::string& check_path, std::size_t size) const {
    const Source both = read_source("input", "-");
    Pair pair{{shown_name(check_path), std::string{both.text().substr(0, size)}}, flags_.options};
    pair.set_input(
        {shown_name(flags_.input_path), std::string{both.text().substr(std::min(size, both.text().size()))}});
    return pair;
  }

  [[nodiscard]] Source read_input() const {
    const std::string& path = flags_.input_path;
    if (path == "-" && is_terminal(Stream::In)) {
      print(Stream::Error,
            "whycheck: waiting for the output to check on standard input. Type it and press Ctrl-D,\n"
            "or press Ctrl-C and run again with a pipe or --input-file FILE.\n");
    }
    Source input = read_source("input file", path);
    if (input.text().empty() && !flags_.allow_empty) throw empty_input_error(input.name());
    return input;
  }

  [[nodiscard]] Style style(Stream stream) const { return Style::for_stream(stream, flags_.colour); }

  const Invocation& invocation_;
  const PairCommand& command_;
  command_line::FileCheckFlags flags_;
  std::optional<std::string> case_name_;
  Format format_ = Format::Text;
  std::chrono::duration<double> timeout_ = default_timeout;
  std::optional<std::size_t> piped_checks_;
  std::optional<Source> checks_;
};

}  // namespace

int run_on_pair(const Invocation& invocation, const PairCommand& command) { return Runner{invocation, command}.run(); }

const cases::Case& case_named(std::string_view name) {
  const auto found = std::ranges::find(cases::all(), name, &cases::Case::name);
  if (found != cases::all().end()) return *found;
  UserError error{"there is no case named '" + std::string{name} + "'"};
  error.hint = "`whycheck cases` lists them.";
  throw error;
}

}  // namespace cli
