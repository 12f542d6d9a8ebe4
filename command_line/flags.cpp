#include "command_line/flags.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "semantics/edit_distance.hpp"
#include "semantics/text.hpp"

namespace command_line {
namespace {

using semantics::consume;

std::string dashed(std::string_view name) { return (name.size() > 1 ? "--" : "-") + std::string{name}; }

class Reader {
 public:
  Reader(std::span<const std::string> words, std::span<const Flag> flags, const std::string& program)
      : rest_(words), flags_(flags), program_(program) {}

  ParsedWords read(Positionals allowed) {
    bool flags_ended = false;

    while (!rest_.empty()) {
      const std::string_view word = next_word();
      if (flags_ended || word.size() < 2 || word.front() != '-') {
        parsed_.positional = word;
        parsed_.positionals.emplace_back(word);
      } else if (word == "--") {
        flags_ended = true;
      } else {
        read_flag(word);
      }
    }
    if (parsed_.positionals.size() > 1 && allowed == Positionals::One) {
      complain("Too many positional arguments specified!\nCan specify at most 1 positional arguments: See: " +
               program_ + " --help");
    }
    return std::move(parsed_);
  }

 private:
  void read_flag(std::string_view word) {
    std::string_view text = word.substr(word.starts_with("--") ? 2 : 1);
    const std::size_t equals = text.find('=');
    if (const Flag* flag = find(text.substr(0, equals)); flag != nullptr && flag->value != Flag::Value::Attached) {
      give(*flag, equals == std::string_view::npos ? std::nullopt : std::optional{text.substr(equals + 1)});
      return;
    }
    // One-letter flags can be grouped after one dash.
    while (const Flag* flag = find(text.substr(0, 1))) {
      text.remove_prefix(1);
      if (text.empty() || flag->value == Flag::Value::Attached || consume(text, "=")) {
        give(*flag, text.empty() ? std::nullopt : std::optional{text});
        return;
      }
      give(*flag, std::nullopt);
    }
    parsed_.unknown.emplace_back(word);
    complain("Unknown command line argument '" + std::string{word} + "'.  Try: '" + program_ + " --help'");
    if (!text.empty()) complain("Did you mean '" + nearest(text) + "'?");
  }

  void give(const Flag& flag, std::optional<std::string_view> value) {
    try {
      if (!value && flag.value == Flag::Value::Required && !rest_.empty()) value = next_word();
      if (!value && flag.value >= Flag::Value::Required) throw BadValue("requires a value!");
      if (value && flag.value == Flag::Value::None) {
        throw BadValue("does not allow a value! '" + std::string{*value} + "' specified.");
      }
      flag.take(value.value_or(""));
    } catch (const BadValue& error) {
      complain("for the " + dashed(flag.name) + " option: " + error.what());
    }
  }

  [[nodiscard]] std::string nearest(std::string_view text) const {
    const std::string_view name = text.substr(0, text.find('='));
    const auto keeps_value = [](const Flag& flag) { return flag.value != Flag::Value::None; };
    const Flag& best = *std::ranges::min_element(flags_, {}, [&](const Flag& flag) {
      return semantics::EditDistance{flag.name}.to(keeps_value(flag) ? name : text);
    });
    const bool has_value = keeps_value(best) && text.size() > name.size() + 1;
    return dashed(std::string{best.name}.append(has_value ? text.substr(name.size()) : ""));
  }

  [[nodiscard]] const Flag* find(std::string_view name) const {
    const auto found = std::ranges::find(flags_, name, &Flag::name);
    return found == flags_.end() ? nullptr : &*found;
  }

  std::string_view next_word() {
    const std::string_view word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  void complain(const std::string& message) { parsed_.errors.push_back(message); }

  std::span<const std::string> rest_;
  std::span<const Flag> flags_;
  const std::string& program_;
  ParsedWords parsed_;
};

}  // namespace

bool boolean_value(std::string_view value) {
  if (value.empty() || value == "1" || value == "true" || value == "True" || value == "TRUE") return true;
  if (value == "0" || value == "false" || value == "False" || value == "FALSE") return false;
  throw BadValue("'" + std::string{value} + "' is invalid value for boolean argument! Try 0 or 1");
}

std::uint32_t unsigned_value(std::string_view value) {
  std::string_view digits = value;
  const auto radix = static_cast<int>(semantics::consume_radix(digits));
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, radix);
  if (error == std::errc{} && end == digits.data() + digits.size()) return number;
  throw BadValue("'" + std::string{value} + "' value invalid for uint argument!");
}

std::size_t choice_value(std::string_view value, std::initializer_list<std::string_view> choices) {
  const auto found = std::ranges::find(choices, value);
  if (found == choices.end()) throw BadValue("Cannot find option named '" + std::string{value} + "'!");
  return static_cast<std::size_t>(found - choices.begin());
}

Flag switch_flag(std::string_view name, std::string_view help, bool& target) {
  return {name, Flag::Value::Optional, {}, help, [&target](std::string_view value) { target = boolean_value(value); }};
}

Flag colour_flag(std::optional<bool>& colour) {
  return {"color",
          Flag::Value::Optional,
          {},
          "use colour even off a terminal; --color=0 turns it off",
          [&colour](std::string_view value) { colour = boolean_value(value); }};
}

ParsedWords parse_words(std::span<const std::string> words, std::span<const Flag> flags, const std::string& program,
                        Positionals allowed) {
  return Reader{words, flags, program}.read(allowed);
}

std::string describe(std::span<const Flag> flags) {
  constexpr std::size_t help_column = 34;
  std::string table;
  for (const Flag& flag : flags) {
    if (flag.help.empty()) continue;
    std::string row = "  " + dashed(flag.name);
    if (!flag.placeholder.empty()) row.append(flag.value == Flag::Value::Attached ? "" : "=").append(flag.placeholder);
    row.resize(std::max(help_column, row.size() + 2), ' ');
    table.append(row).append(flag.help).append("\n");
  }
  return table;
}

}  // namespace command_line
