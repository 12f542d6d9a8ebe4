#include "cli/plain_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace cli {

UserError user_error(const suite::Refusal& refusal) {
  UserError error{refusal.what(), refusal.code};
  error.hint = refusal.hint;
  error.output = refusal.output;
  return error;
}

int run_plain(const Invocation& invocation, PlainCommand command) {
  using command_line::Positionals;
  PlainRequest request;
  std::optional<bool> colour;
  bool wants_help = false;
  if (!command.formats.empty()) {
    command.flags.insert(command.flags.end(),
                         {format_flag(request.format, command.formats),
                          {"color", Flag::Value::Optional, "", "force colour on, or with =0 off",
                           [&](std::string_view value) { colour = command_line::boolean_value(value); }}});
  }
  for (const char* name : {"help", "h"}) command.flags.push_back(command_line::switch_flag(name, "", wants_help));
  const auto report = [&](const UserError& error) {
    return report_error(error, request.format, Style::for_stream(Stream::Error, colour));
  };
  const std::vector<std::string>& words = invocation.arguments;
  const auto end = command.takes == Takes::PathsAndWordsForLit ? std::ranges::find(words, "--") : words.end();
  if (end != words.end()) request.passed_on.assign(end + 1, words.end());
  try {
    const command_line::ParsedWords parsed =
        parse_words({words.begin(), end}, command.flags, invocation.name.shown,
                    command.takes == Takes::OneArgument ? Positionals::One : Positionals::Any);
    if (wants_help) {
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
    request.argument = parsed.positional;
    request.paths = parsed.positionals;
    request.style = Style::for_stream(Stream::Out, colour);
    return command.run(request);
  } catch (const UserError& error) {
    return report(error);
  } catch (const suite::Refusal& refusal) {
    return report(user_error(refusal));
  } catch (const std::filesystem::filesystem_error& error) {
    return report(UserError{fmt::format("cannot use '{}': {}", error.path1().native(), error.code().message()), "io"});
  } catch (const std::system_error& error) {
    return report(UserError{"cannot read or write a file: " + error.code().message(), "io"});
  }
}

}  // namespace cli
