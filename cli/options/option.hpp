// One row of a command's table of options. The parser, the help, the man page and the completions are all made from
// these rows. Only parser.cpp includes CLI11, which is slow to compile.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace cli {

using Seconds = std::chrono::duration<double>;

constexpr Seconds default_timeout{10};

struct Option {
  struct Switch {
    std::function<void(bool)> take;
  };
  struct Text {
    std::function<void(const std::string&)> take;  ///< Is called for each value, in order.
    bool is_list = false;                          ///< Commas separate several values.
    /// If not empty, the value may be left out, and is then this. The next word is the value unless it is a flag or a
    /// path.
    std::string implied;
    bool takes_many = false;  ///< Each word up to the next flag is a value.
  };
  struct Number {
    std::function<void(std::uint32_t)> take;
    std::uint32_t least = 0;
  };
  struct Duration {
    std::function<void(Seconds)> take;
  };

  std::string_view name;  ///< Without dashes.
  std::string placeholder;
  std::string_view help;  ///< If this is empty, the option is not listed.
  std::variant<Switch, Text, Number, Duration> value;
  std::vector<std::string> choices;  ///< If there are any, no other value is accepted.
  /// Values for shell completion. Unlike `choices`, the parser does not enforce them.
  std::vector<std::string> suggestions;

  [[nodiscard]] bool takes_value() const { return !std::holds_alternative<Switch>(value); }
  [[nodiscard]] std::string dashed() const { return (name.size() > 1 ? "--" : "-") + std::string{name}; }
};

using Options = std::vector<Option>;

// Each option made below stores its value in `target`, which must outlive the option.

[[nodiscard]] Option switch_option(std::string_view name, std::string_view help, bool& target);

template <class Target>
[[nodiscard]] Option text_option(std::string_view name, std::string placeholder, std::string_view help,
                                 Target& target) {
  return {name, std::move(placeholder), help, Option::Text{[&target](const std::string& value) { target = value; }}};
}

/// An option that is followed by any number of paths, as a shell's wildcard gives them.
[[nodiscard]] Option files_option(std::string_view name, std::string_view help, std::vector<std::string>& target);

/// An option that may be repeated, and that takes several values with commas between them.
[[nodiscard]] Option list_option(std::string_view name, std::string placeholder, std::string_view help,
                                 std::vector<std::string>& target, std::vector<std::string> choices = {});

template <class Target>
[[nodiscard]] Option number_option(std::string_view name, std::string placeholder, std::string_view help,
                                   Target& target, std::uint32_t least = 0) {
  return {name, std::move(placeholder), help,
          Option::Number{[&target](std::uint32_t value) { target = value; }, least}};
}

/// `take` is given the index of the choice.
[[nodiscard]] Option choice_option(std::string_view name, std::vector<std::string> choices, std::string_view help,
                                   std::function<void(std::size_t)> take);

[[nodiscard]] Option timeout_option(std::string_view help, Seconds& target);

/// `-j`. Without it, `target` stays 0.
[[nodiscard]] Option jobs_option(std::size_t& target);
/// How many threads to use for `-j jobs`. 0 means one for each processor.
[[nodiscard]] std::size_t threads_for(std::size_t jobs);

}  // namespace cli
