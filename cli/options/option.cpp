#include "cli/options/option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

namespace cli {

Option switch_option(std::string_view name, std::string_view help, bool& target) {
  return {name, "", help, Option::Switch{[&target](bool value) { target = value; }}};
}

Option list_option(std::string_view name, std::string placeholder, std::string_view help,
                   std::vector<std::string>& target, std::vector<std::string> choices) {
  const auto take = [&target](const std::string& value) { target.push_back(value); };
  return {name, std::move(placeholder), help, Option::Text{take, true}, std::move(choices)};
}

Option files_option(std::string_view name, std::string_view help, std::vector<std::string>& target) {
  return {name, "FILE...", help,
          Option::Text{.take = [&target](const std::string& value) { target.push_back(value); }, .takes_many = true}};
}

Option choice_option(std::string_view name, std::vector<std::string> choices, std::string_view help,
                     std::function<void(std::size_t)> take) {
  const auto take_text = [choices, take = std::move(take)](const std::string& value) {
    take(static_cast<std::size_t>(std::ranges::find(choices, value) - choices.begin()));
  };
  return {name, fmt::format("{}", fmt::join(choices, "|")), help, Option::Text{take_text}, std::move(choices)};
}

Option timeout_option(std::string_view help, Seconds& target) {
  // Cap the time-out, since a huge one would overflow the clock.
  const auto take = [&target](Seconds value) { target = std::min(value, Seconds{1e6}); };
  return {"timeout", "SECONDS", help, Option::Duration{take}};
}

Option jobs_option(std::size_t& target) {
  return number_option("j", "N", "how many files to work on at once (default: one for each processor)", target, 1);
}

std::size_t threads_for(std::size_t jobs) {
  constexpr std::size_t most_threads = 256;
  return std::min(jobs != 0 ? jobs : std::thread::hardware_concurrency(), most_threads);
}

}  // namespace cli
