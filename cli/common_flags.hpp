// Flags that several commands have, so that they are spelled and read alike.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "cli/output.hpp"
#include "command_line/flags.hpp"

namespace cli {

using command_line::Flag;

constexpr std::chrono::duration<double> default_timeout{10};

[[nodiscard]] Flag format_flag(Format& format, const std::vector<Format>& choices);
[[nodiscard]] Flag timeout_flag(std::chrono::duration<double>& timeout, std::string_view help);
[[nodiscard]] Flag text_flag(std::string_view name, std::string placeholder, std::string_view help,
                             std::string& target);

/// `-j`. Without it, `jobs` stays 0.
[[nodiscard]] Flag jobs_flag(std::size_t& jobs);
/// The number of processors, if `jobs` is 0.
[[nodiscard]] std::size_t threads_for(std::size_t jobs);

/// From the complaints of `parse_words`.
[[nodiscard]] UserError usage_error(const std::vector<std::string>& complaints);

}  // namespace cli
