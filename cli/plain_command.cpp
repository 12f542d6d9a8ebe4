#include "cli/plain_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace cli {

int run_plain(const Invocation& invocation, PlainCommand command) {
  using command_line::Positionals;
  PlainRequest request;
  std::optional<bool> colour;
  bool wants_help = false;
  if (!command.formats.empty()) {
    command.flags.insert(command.flags.end(),
                         {format_flag(request.format, command.formats), command_line::colour_flag(colour)});
  }
  command.flags.push_back(command_line::switch_flag("help", "print this help", wants_help));
  command.flags.push_back(command_line::switch_flag("h", "", wants_help));
  const std::vector<std::string>& words = invocation.arguments;
  const auto end = command.takes == Takes::PathsAndWordsForLit ? std::ranges::find(words, "--") : words.end();
  if (end != words.end()) request.passed_on.assign(end + 1, words.end());
  try {
    const command_line::ParsedWords parsed =
        parse_words({words.begin(), end}, command.flags, invocation.name.shown,
                    command.takes == Takes::OneArgument ? Positionals::One : Positionals::Any);
    if (wants_help && parsed.errors.empty()) {
      emit(fmt::format("usage: {} {}\n\n{}\nFlags:\n{}", invocation.name.shown, command.arguments, command.summary,
                       describe(command.flags)));
      return status::success;
    }
    if (!parsed.errors.empty()) {
      UserError error = usage_error(parsed.errors);
      if (command.takes == Takes::PathsAndWordsForLit)
        error.hint += std::string{error.hint.empty() ? "" : " "} + "Flags for lit go after `--`.";
      throw error;
    }
    if (parsed.positional && command.takes == Takes::Nothing)
      throw UserError(fmt::format("`{}` takes only flags, and not '{}'", invocation.name.shown, *parsed.positional));
    request.argument = parsed.positional;
    request.paths = parsed.positionals;
    request.style = Style::for_stream(Stream::Out, colour);
    return command.run(request);
  } catch (const std::exception&) {
    return report_error(current_error(), request.format, Style::for_stream(Stream::Error, colour));
  }
}

}  // namespace cli
