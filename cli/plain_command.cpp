#include "cli/plain_command.hpp"

#include <fmt/format.h>

#include "cli/render/json.hpp"
#include "cli/render/text.hpp"

namespace cli {

int run_plain(const Invocation& invocation, PlainCommand command) {
  PlainRequest request;
  std::optional<bool> colour;
  bool wants_help = false;
  command.flags.insert(command.flags.end(), {format_flag(request.format, false),
                                             {"color", Flag::Value::Optional, "", "force colour on, or with =0 off",
                                              [&](std::string_view value) { colour = boolean_value(value); }},
                                             switch_flag("help", "", wants_help),
                                             switch_flag("h", "", wants_help)});
  try {
    const ParsedWords parsed = parse_words(invocation.arguments, command.flags, invocation.name.shown);
    if (wants_help) {
      emit(fmt::format("usage: {} {}\n\n{}\nFlags:\n{}", invocation.name.shown, command.arguments, command.summary,
                       describe(command.flags)));
      return status::success;
    }
    if (!parsed.errors.empty()) throw usage_error(parsed.errors);
    request.argument = parsed.positional;
    request.style = Style::for_stream(Stream::Out, colour);
    return command.run(request);
  } catch (const UserError& error) {
    return report_error(error, request.format, Style::for_stream(Stream::Error, colour));
  }
}

}  // namespace cli
