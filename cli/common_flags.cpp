#include "cli/common_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <thread>

namespace cli {
namespace {

using Value = Flag::Value;

constexpr double longest_timeout = 1e6;

std::chrono::duration<double> seconds_value(std::string_view value) {
  const std::string text{value};
  char* unit = nullptr;
  const double number = std::strtod(text.c_str(), &unit);
  const std::string_view suffix = unit;
  if (unit == text.c_str() || !(number >= 0) || (!suffix.empty() && suffix != "s" && suffix != "ms")) {
    throw command_line::BadValue("'" + text + "' is not a number of seconds");
  }
  return std::chrono::duration<double>{std::min(suffix == "ms" ? number / 1000 : number, longest_timeout)};
}

}  // namespace

Flag format_flag(Format& format, const std::vector<Format>& choices) {
  constexpr std::array all_names{"text", "json", "html", "junit", "sarif"};
  std::vector<std::string_view> names;
  names.reserve(choices.size());
  for (const Format choice : choices) names.emplace_back(all_names.at(static_cast<std::size_t>(choice)));
  const auto take = [&format, choices, names](std::string_view value) {
    const auto name = std::ranges::find(names, value);
    if (name == names.end())
      throw command_line::BadValue(
          fmt::format("'{}' is not {} or {}", value, fmt::join(names.begin(), names.end() - 1, ", "), names.back()));
    format = choices[static_cast<std::size_t>(name - names.begin())];
  };
  return {"format", Value::Required, fmt::format("{}", fmt::join(names, "|")),
          "how to print the result (default: text)", take};
}

Flag timeout_flag(std::chrono::duration<double>& timeout, std::string_view help) {
  return {"timeout", Value::Required, "SECONDS", help,
          [&timeout](std::string_view value) { timeout = seconds_value(value); }};
}

Flag jobs_flag(std::size_t& jobs) {
  return {"j", Flag::Value::Required, "N", "how many files to work on at once (default: one for each processor)",
          [&jobs](std::string_view value) {
            jobs = command_line::unsigned_value(value);
            if (jobs == 0) throw command_line::BadValue("it must be at least 1");
          }};
}

std::size_t threads_for(std::size_t jobs) {
  constexpr std::size_t most_threads = 256;
  return std::min(jobs != 0 ? jobs : std::thread::hardware_concurrency(), most_threads);
}

Flag text_flag(std::string_view name, std::string placeholder, std::string_view help, std::string& target) {
  return {name, Value::Required, std::move(placeholder), help, [&target](std::string_view value) { target = value; }};
}

UserError usage_error(const std::vector<std::string>& complaints) {
  std::string_view message = complaints.front();
  semantics::consume(message, "error: ");
  UserError error{std::string{message.substr(0, message.find('\n'))}};
  if (complaints.size() > 1) error.hint = complaints[1];
  return error;
}

}  // namespace cli
