// The drop-in: FileCheck's flags, messages and exit status.
#include "cli/drop_in/check.hpp"

#include <algorithm>
#include <array>
#include <system_error>

#include "cli/drop_in/own_filecheck.hpp"
#include "cli/drop_in/response_files.hpp"
#include "cli/drop_in/sibling.hpp"
#include "cli/io.hpp"
#include "command_line/filecheck_flags.hpp"
#include "greedy/diagnostics/diagnostics.hpp"
#include "greedy/greedy.hpp"
#include "report/version.hpp"
#include "suite/recording.hpp"

namespace cli {
namespace {

using command_line::DumpInput;
using semantics::Source;

constexpr const char* no_check_file = "<check-file> not specified\n";

/// Ends the run with a message.
struct Exit : std::runtime_error {
  explicit Exit(const std::string& lines, int exit_status = status::usage)
      : std::runtime_error(lines), status(exit_status) {}
  int status;
};

std::string as_lines(const std::string& head, const std::vector<std::string>& messages) {
  std::string lines;
  for (const std::string& message : messages) lines.append(head).append(message).append("\n");
  return lines;
}

/// FileCheck knows a few kinds of terminal by name, and does not look at NO_COLOR.
bool has_colour(Stream stream, const command_line::FileCheckFlags& flags) {
  if (flags.colour) return *flags.colour;
  constexpr std::array families{"screen", "xterm", "vt100", "rxvt"};
  const std::string_view term = os::environment("TERM");
  const bool known = term == "ansi" || term == "cygwin" || term == "linux" || term.ends_with("color") ||
                     std::ranges::any_of(families, [&](const char* family) { return term.starts_with(family); });
  return known && is_terminal(stream);
}

std::string read_or_refuse(const std::string& role, const std::string& path) {
  try {
    return os::read_file(path);
  } catch (const std::system_error& error) {
    throw Exit("Could not open " + role + " file '" + shown_name(path) + "': " + error.code().message() + "\n");
  }
}

class Check {
 public:
  explicit Check(const Invocation& invocation) : invocation_(invocation) {}

  /// Returns the exit status. Under `whycheck run` it also records the call, and may leave the verdict and the messages
  /// to the suite's own FileCheck.
  int finish(int exit_status) {
    if (is_recorded()) complete_recording(exit_status);
    if (own_.must_confirm(exit_status) || (own_.exists() && asks_for_text_)) {
      exit_status = own_.ask(invocation_.arguments, recording_, flags_.input_path);
      recording_.own_status = exit_status;
    } else {
      print(Stream::Error, held_);
    }
    if (flags_.explain && has_mismatch_ && exit_status != status::success)
      explain_with_sibling(invocation_, *recording_.checks, *recording_.input);
    if (!is_recorded()) return exit_status;
    write_recording(record_folder_, recording_);
    const bool only_records =
        os::environment(suite::record_mode_variable).starts_with(static_cast<char>(suite::Record::Only));
    return only_records ? status::success : exit_status;
  }

  /// Prints on standard error, or holds the text back until it is known who has the last word.
  void say(std::string_view text) {
    if (own_.exists()) {
      held_ += text;
    } else {
      print(Stream::Error, text);
    }
  }

  int run() {
    read_flags();
    if (flags_.help || flags_.version || flags_.dump_input == DumpInput::Help) {
      asks_for_text_ = true;
      if (!own_.exists()) print(Stream::Out, requested_text());
      return status::success;
    }
    if (check_path_.empty()) throw Exit(no_check_file);
    if (const auto complaints = flags_.complaints(); !complaints.empty()) throw Exit(as_lines("", complaints));

    page_.coloured = has_colour(Stream::Error, flags_);
    const auto blanks = flags_.options.blanks();
    std::string checks = read_or_refuse("check", check_path_);
    const bool keeps_files = flags_.explain || is_recorded();
    if (keeps_files) recording_.checks = checks;
    const semantics::ParsedFile parsed =
        parse_check_file({shown_name(check_path_), canonical(std::move(checks), blanks)}, flags_.options);
    for (const semantics::Fault& fault : parsed.faults) write_fault(page_, parsed.file, fault);
    flush();
    if (parsed.refusal) return *parsed.refusal;

    std::string bytes = read_or_refuse("input", flags_.input_path);
    if (keeps_files) recording_.input = bytes;
    if (bytes.empty() && !flags_.allow_empty) throw Exit(empty_input_message());

    has_mismatch_ = !match(parsed.file, {shown_name(flags_.input_path), canonical(std::move(bytes), blanks)});
    return has_mismatch_ ? status::failure : status::success;
  }

 private:
  [[nodiscard]] bool is_recorded() const { return !record_folder_.empty(); }

  /// If FileCheck stopped before reading its input, say at a syntax error, the input is read now.
  void complete_recording(int exit_status) {
    recording_.status = exit_status;
    recording_.check_path = check_path_;
    try {
      const bool is_needed = recording_.checks || (own_.exists() && !asks_for_text_);
      if (is_needed && !recording_.input) recording_.input = os::read_file(flags_.input_path);
    } catch (const std::system_error&) {
      recording_.input.reset();
    }
  }

  void read_flags() {
    try {
      recording_.words = all_words(invocation_.arguments);
    } catch (const std::runtime_error& error) {
      throw Exit(error.what() + std::string{"\n"} + no_check_file);
    }
    if (own_.is_23_or_later()) recording_.words.emplace(recording_.words.begin(), "--filecheck-version=23");
    flags_.options.release = command_line::release_in(recording_.words, semantics::Release::Llvm22);
    table_ = flags_.whole_table();
    const command_line::ParsedWords parsed = parse_words(recording_.words, table_, invocation_.name.invoked);
    if (!parsed.errors.empty() && !flags_.help && !flags_.version) {
      throw Exit(as_lines(invocation_.name.shown + ": ", parsed.errors), status::failure);
    }
    check_path_ = parsed.positional.value_or("");
  }

  [[nodiscard]] std::string requested_text() const {
    if (flags_.help) {
      return "USAGE: " + invocation_.name.shown + " [options] <check-file>\n\n" +
             "Checks an input against the directives in <check-file>, as LLVM's FileCheck 22 does.\n"
             "Flags take one dash or two, and may also come from FILECHECK_OPTS or an @file.\n\n"
             "example: opt -S test.ll | " +
             invocation_.name.shown + " test.ll --explain\n\nOPTIONS:\n" + describe(table_);
    }
    if (flags_.version)
      return std::string{report::version_line} + "  Compatible with FileCheck of LLVM version " +
             (flags_.options.release == semantics::Release::Llvm22 ? "22.1.8\n" : "23.1.0\n");
    greedy::Page help{.coloured = has_colour(Stream::Out, flags_)};
    write_dump_help(help);
    return help.text;
  }

  [[nodiscard]] std::string empty_input_message() const {
    std::string message = "FileCheck error: '" + shown_name(flags_.input_path) +
                          "' is empty.\nFileCheck command line:  " + invocation_.name.invoked;
    for (const std::string& argument : invocation_.arguments) message += " " + argument;
    return message + "\n";
  }

  bool match(const semantics::CheckFile& file, const Source& input) {
    const DumpInput dump = flags_.dump_input.value_or(DumpInput::Fail);
    auto verbosity = flags_.verbose ? greedy::Verbosity::Matches : greedy::Verbosity::Errors;
    if (flags_.very_verbose) verbosity = greedy::Verbosity::Everything;

    greedy::Diagnostics diagnostics{page_, file, input, verbosity, dump != DumpInput::Never};
    const bool passed = greedy::run(file, input.text(), [&](const greedy::Step& step, const auto& bindings) {
      diagnostics.observe(step, bindings);
      if (page_.text.size() > flush_size) flush();
    });

    if (dump == DumpInput::Always || (dump == DumpInput::Fail && !passed)) {
      page_.text += "\nInput file: " + input.name() + "\nCheck file: " + check_path_ +
                    "\n\n-dump-input=help explains the following input dump.\n\n";
      const auto filter = dump == DumpInput::Always ? greedy::DumpFilter::All : greedy::DumpFilter::Error;
      write_input_dump(page_, file, input, diagnostics.annotations(),
                       {.filter = flags_.dump_filter.value_or(filter),
                        .context = flags_.dump_context.value_or(greedy::DumpOptions{}.context),
                        .verbose = verbosity != greedy::Verbosity::Errors,
                        .least_label_width = flags_.dump_label_width});
    }
    flush();
    return passed;
  }

  void flush() {
    say(page_.text);
    page_.text.clear();
  }

  static constexpr std::size_t flush_size = 1U << 15U;

  const Invocation& invocation_;
  command_line::FileCheckFlags flags_;
  std::vector<command_line::Flag> table_;
  std::string check_path_;
  greedy::Page page_;
  std::string_view record_folder_ = os::environment(suite::record_folder_variable);
  suite::Recording recording_;
  OwnFileCheck own_;
  std::string held_;
  bool asks_for_text_ = false;
  bool has_mismatch_ = false;
};

}  // namespace

int check(const Invocation& invocation) {
  Check check{invocation};
  int exit_status = status::success;
  try {
    exit_status = check.run();
  } catch (const Exit& refusal) {
    check.say(refusal.what());
    exit_status = refusal.status;
  } catch (const semantics::LimitReached& limit) {
    check.say(invocation.name.shown + ": error: " + limit.what() + "\n");
    exit_status = status::usage;
  } catch (const std::bad_alloc&) {
    check.say("FileCheck: error: the memory ran out\n");
    exit_status = status::usage;
  }
  return check.finish(exit_status);
}

}  // namespace cli
