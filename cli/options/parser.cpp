// CLI11 reads whycheck's commands and options. The words that it does not know go on to the parser of FileCheck's
// flags, in the commands that take those.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <filesystem>

#include "cli/drop_in/response_files.hpp"
#include "cli/options/command.hpp"
#include "report/version.hpp"
#include "semantics/edit_distance.hpp"

namespace cli {
namespace {

using checks::UserError;
using command_line::Flag;
using Words = std::vector<std::string>;

/// Leaves the usage line to the description, and shows an option's placeholder in place of its type.
class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::size_t first_column) { column_width(first_column); }
  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override { return {}; }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_option_text().empty() ? "" : " " + option->get_option_text();
  }
};

CLI::Option* add_value(CLI::App& app, const Option& option) {
  const std::string name = option.dashed();
  if (const auto* value = std::get_if<Option::Switch>(&option.value))
    return app.add_flag_function(name, [take = value->take](std::int64_t count) { take(count > 0); })->take_last();
  if (const auto* value = std::get_if<Option::Number>(&option.value)) {
    const CLI::Range range{value->least, std::numeric_limits<std::uint32_t>::max()};
    return app.add_option_function<std::uint32_t>(name, value->take)->check(range)->take_last();
  }
  if (const auto* value = std::get_if<Option::Duration>(&option.value)) {
    const CLI::AsNumberWithUnit units{std::map<std::string, double>{{"s", 1}, {"ms", 1e-3}}};
    const auto not_negative = [](const std::string& text) {
      return text.starts_with('-') ? text + " is not a number of seconds" : "";
    };
    return app.add_option_function<double>(name, [take = value->take](double count) { take(Seconds{count}); })
        ->transform(units)
        ->check(not_negative)
        ->take_last();
  }
  const auto& text = std::get<Option::Text>(option.value);
  CLI::Option* added = app.add_option(name, [take = text.take](const CLI::results_t& values) {
    std::ranges::for_each(values, take);
    return true;
  });
  if (!option.choices.empty()) added->check(CLI::IsMember{option.choices});
  return added->delimiter(text.is_list ? ',' : '\0')->take_all();
}

std::string_view name_in(std::string_view word) {
  word.remove_prefix(word.starts_with("--") ? 2 : 1);
  return word.substr(0, word.find('='));
}

bool is_flag(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

/// Adds the option that starts `words` to `result`, once for each of its values, and returns the words that it took.
std::span<const std::string> take_values(const Option& option, std::span<const std::string> words, Words& result) {
  const auto* text = std::get_if<Option::Text>(&option.value);
  const auto add = [&](const std::string& value) { result.insert(result.end(), {option.dashed(), value}); };
  std::size_t taken = 1;
  if (const std::size_t equals = words[0].find('='); equals != std::string::npos) {
    add(words[0].substr(equals + 1));
  } else if (std::error_code absent;
             text != nullptr && !text->implied.empty() &&
             (words.size() == 1 || is_flag(words[1]) || std::filesystem::exists(words[1], absent))) {
    add(text->implied);
  } else if (words.size() == 1 || (text != nullptr && text->takes_many && is_flag(words[1]))) {
    throw UserError(option.dashed() + " needs a value");
  } else {
    add(words[taken++]);
  }
  while (text != nullptr && text->takes_many && taken < words.size() && !is_flag(words[taken])) add(words[taken++]);
  return words.first(taken);
}

class CommandParser {
 public:
  CommandParser(const Command& command, Invocation invocation)
      : command_(command), line_{.invocation = std::move(invocation)}, options_(options_of(command, line_)) {
    options_.push_back(switch_option("help", "print this help", line_.filecheck.help));
    options_.push_back(switch_option("h", "", line_.filecheck.help));
    options_.push_back(switch_option("version", "", line_.filecheck.version));
    if (command.takes == Takes::FileCheckWords) filecheck_flags_ = line_.filecheck.whole_table();
  }

  int run() try {
    if (command_.takes == Takes::UnreadWords) return command_.run(line_);
    set_up();
    read_words();
    if (!line_.filecheck.help && !line_.filecheck.version) return command_.run(line_);
    emit(line_.filecheck.help ? app_.help() : std::string{report::version_line});
    return status::success;
  } catch (const std::exception&) {
    return report_error(checks::current_error(), line_.format, line_.style(Stream::Error));
  }

 private:
  void set_up() {
    constexpr std::size_t help_column = 34;
    app_.description(fmt::format("usage: {} {}\n\n{}\nexample: {}", line_.invocation.name.shown, command_.usage,
                                 report::Style{}.wrap(command_.description, 0), command_.example));
    app_.set_help_flag();
    app_.allow_extras()->formatter(std::make_shared<HelpFormatter>(help_column));
    for (const Option& option : options_) {
      add_value(app_, option)
          ->description(std::string{option.help})
          ->option_text(option.placeholder)
          ->group(option.help.empty() ? "" : "Flags");
    }
    if (filecheck_flags_.empty()) return;
    app_.footer("FileCheck's flags, with one dash or two:\n" + describe(line_.filecheck.matching_table()) +
                "\nFileCheck's other flags, such as -v and --dump-input, are accepted and have no effect.");
  }

  /// Respells the words for CLI11, since LLVM's tools also take `-format json` and `-o=FILE`. It keeps the value of a
  /// FileCheck flag with that flag, so that `--implicit-check-not --all` does not give us an `--all`.
  [[nodiscard]] Words respelled(std::span<const std::string> words) const {
    Words result;
    for (auto word = words.begin(); word != words.end(); ++word) {
      const std::string_view name = is_flag(*word) ? name_in(*word) : "";
      const std::size_t equals = word->find('=');
      const bool may_take_next = equals == std::string::npos && word + 1 != words.end();
      const auto own = std::ranges::find(options_, name, &Option::name);
      const auto theirs = std::ranges::find(filecheck_flags_, name, &Flag::name);
      if (own != options_.end() && own->takes_value()) {
        word += std::ssize(take_values(*own, {word, words.end()}, result)) - 1;
      } else if (own != options_.end()) {
        result.push_back(own->dashed() + word->substr(std::min(equals, word->size())));
      } else if (theirs != filecheck_flags_.end() && theirs->value == Flag::Value::Required && may_take_next) {
        result.push_back(*word + "=" + word[1]);
        ++word;
      } else {
        // `-html` is a mistake, and not `-h` with three more letters.
        const bool seems_short = name.size() > 1 && !word->starts_with("--") && !semantics::is_digit(name[1]) &&
                                 std::ranges::count(options_, name.substr(0, 1), &Option::name) > 0;
        result.push_back(seems_short ? "-" + *word : *word);
      }
    }
    return result;
  }

  void read_words() {
    Words words = line_.invocation.arguments;
    try {
      if (!filecheck_flags_.empty()) words = all_words(words);
    } catch (const std::runtime_error& error) {
      throw UserError(error.what());
    }
    const auto dashes = std::ranges::find(words, "--");
    Words own = respelled({words.begin(), dashes});
    std::ranges::reverse(own);
    try {
      app_.parse(own);
    } catch (const CLI::ParseError& error) {
      throw UserError(error.what());
    }

    const Words others = app_.remaining();
    if (filecheck_flags_.empty()) {
      if (const auto flag = std::ranges::find_if(others, is_flag); flag != others.end()) throw unknown_flag(*flag);
      line_.paths = others;
    } else {
      read_filecheck_flags(others);
    }
    Words& rest = command_.takes == Takes::PathsAndWordsForLit ? line_.passed_on : line_.paths;
    if (dashes != words.end()) rest.insert(rest.end(), dashes + 1, words.end());
    if (!line_.filecheck.help) require_few_enough_arguments();
  }

  void read_filecheck_flags(const Words& words) {
    line_.filecheck.options.release = command_line::release_in(words, semantics::Release::Llvm23);
    command_line::ParsedWords parsed =
        parse_words(words, filecheck_flags_, line_.invocation.name.shown, command_line::Positionals::Any);
    if (!parsed.unknown.empty()) throw unknown_flag(parsed.unknown.front());
    if (parsed.errors.empty()) parsed.errors = line_.filecheck.complaints();
    line_.paths = std::move(parsed.positionals);
    if (parsed.errors.empty()) return;
    std::string_view message = parsed.errors.front();
    semantics::consume(message, "error: ");
    throw UserError(std::string{message});
  }

  void require_few_enough_arguments() const {
    const std::string& shown = line_.invocation.name.shown;
    if (command_.takes == Takes::Nothing && !line_.paths.empty())
      throw UserError(fmt::format("`{}` takes only flags, and not '{}'", shown, line_.paths.front()));
    if (line_.paths.size() < 2 || (command_.takes != Takes::OneArgument && filecheck_flags_.empty())) return;
    throw UserError(fmt::format("`{}` takes one argument, and '{}' is a second", shown, line_.paths[1]), "usage",
                    filecheck_flags_.empty()
                        ? ""
                        : "Give only the check file. The input comes from --input-file FILE, or from a pipe.");
  }

  [[nodiscard]] UserError unknown_flag(const std::string& word) const {
    Words names;
    for (const Option& option : options_) names.emplace_back(option.help.empty() ? "" : option.name);
    for (const Flag& flag : filecheck_flags_) names.emplace_back(flag.help.empty() ? "" : flag.name);
    std::erase_if(names, [](const std::string& name) { return name.size() < 2; });
    const std::string meant = semantics::nearest_name(name_in(word), names);
    std::string hint = meant.empty() ? fmt::format("`{} --help` lists the flags.", line_.invocation.name.shown)
                                     : fmt::format("Did you mean '--{}{}'?", meant,
                                                   word.substr(std::min(word.find('='), word.size())));
    if (command_.takes == Takes::PathsAndWordsForLit) hint += " Flags for lit go after `--`.";
    return UserError{fmt::format("`{}` has no flag '{}'", line_.invocation.name.shown, word), "usage", hint};
  }

  const Command& command_;
  CommandLine line_;
  Options options_;
  std::vector<Flag> filecheck_flags_;  ///< Empty if the command takes none.
  CLI::App app_;
};

UserError unknown_command(const std::vector<Command>& commands, const std::string& word) {
  Words names;
  for (const Command& command : commands) {
    if (!command.title.empty()) names.emplace_back(command.name);
  }
  const std::string meant = semantics::contains(word, ".") ? "" : semantics::nearest_name(word, names);
  std::string hint = meant.empty() ? "To explain a failure, run `whycheck explain CHECKFILE`."
                                   : "Did you mean `whycheck " + meant + "`?";
  if (word.starts_with('-') && meant.empty()) hint = "Flags go after the command.";
  return UserError{"'" + word + "' is not a command", "usage", hint + " `whycheck --help` lists the commands."};
}

}  // namespace

Options options_of(const Command& command, CommandLine& line) {
  constexpr std::array format_names{"text", "json", "html", "junit", "sarif", "short"};
  Options options = command.options;
  if (command.formats.empty()) return options;
  Words names;
  for (const Format format : command.formats) names.emplace_back(format_names.at(static_cast<std::size_t>(format)));
  // --format comes first, so that an error in another option is reported in the chosen format.
  options.insert(options.begin(), choice_option("format", names, "how to print the result (default: text)",
                                                [&](std::size_t index) { line.format = command.formats[index]; }));
  if (command.takes != Takes::FileCheckWords) {
    options.push_back({"color", "", "use colour even off a terminal; --color=0 turns it off",
                       Option::Switch{[&line](bool value) { line.filecheck.colour = value; }}});
  }
  return options;
}

int parse_and_run(const std::vector<Command>& commands, const Words& words) {
  constexpr std::size_t title_column = 12;
  CLI::App app{"usage: whycheck COMMAND [ARGUMENTS]"};
  app.formatter(std::make_shared<HelpFormatter>(title_column));
  app.set_help_flag("-h,--help")->group("");
  app.set_version_flag("--version")->group("");
  app.footer(
      "In a failing command line, replace `FileCheck` with `whycheck explain`. Or try:\n"
      "  whycheck explain --case label-at-call\n\n`whycheck COMMAND --help` lists a command's flags.");
  for (const Command& command : commands)
    app.add_subcommand(std::string{command.name}, std::string{command.title})
        ->group(command.title.empty() ? "" : "Commands");
  if (words.size() < 2) {
    print(Stream::Error, app.help());
    return status::usage;
  }
  if (words[1] == "help")
    return parse_and_run(commands, words.size() == 3 ? Words{words[0], words[2], "--help"} : Words{words[0], "--help"});

  // Only the first word is read here. The rest may need FILECHECK_OPTS put in front, which depends on the command.
  const std::string& name = words[1];
  try {
    app.parse(Words{name == "-help" || name == "-version" ? "-" + name : name});
  } catch (const CLI::CallForVersion&) {
    emit(report::version_line);
    return status::success;
  } catch (const CLI::CallForHelp&) {
    if (name.size() > 2 && name_in(name) != "help") throw unknown_command(commands, name);
    emit(app.help());
    return status::success;
  } catch (const CLI::ParseError&) {
    throw unknown_command(commands, name);
  }
  if (app.get_subcommands().empty()) throw unknown_command(commands, name);
  const Command& command = *std::ranges::find(commands, app.get_subcommands().front()->get_name(), &Command::name);
  return CommandParser{command,
                       {words[0], {"whycheck " + name, words[0] + " " + name}, {words.begin() + 2, words.end()}}}
      .run();
}

}  // namespace cli
