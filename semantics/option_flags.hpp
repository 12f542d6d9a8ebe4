// Turns Options back into the FileCheck flags that would set them.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/options.hpp"

namespace semantics {

struct Switch {
  std::string_view flag;
  bool Options::* option;
};

constexpr std::array switches{Switch{"--strict-whitespace", &Options::strict_whitespace},
                              Switch{"--match-full-lines", &Options::match_full_lines},
                              Switch{"--ignore-case", &Options::ignore_case},
                              Switch{"--enable-var-scope", &Options::enable_var_scope},
                              Switch{"--allow-deprecated-dag-overlap", &Options::allow_dag_overlap},
                              Switch{"--allow-unused-prefixes", &Options::allow_unused_prefixes}};

[[nodiscard]] inline std::vector<std::string> as_flags(const Options& options) {
  std::vector<std::string> words;
  words.reserve(options.check_prefixes.size());
  for (const std::string& prefix : options.check_prefixes) words.push_back("--check-prefix=" + prefix);
  for (const std::string& prefix : options.comment_prefixes) words.push_back("--comment-prefixes=" + prefix);
  for (const Switch& each : switches) {
    if (options.*each.option) words.emplace_back(each.flag);
  }
  for (const std::string& pattern : options.implicit_nots) words.push_back("--implicit-check-not=" + pattern);
  for (const std::string& define : options.defines) words.push_back("-D" + define);
  return words;
}

}  // namespace semantics
