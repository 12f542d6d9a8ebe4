// What the commands that are not about one pair of files share: their flags, their help, and reporting bad input.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/common_flags.hpp"
#include "cli/output.hpp"

namespace cli {

struct PlainRequest {
  std::optional<std::string> argument;
  std::vector<std::string> paths;
  std::vector<std::string> passed_on;  ///< The words after `--`.
  Format format = Format::Text;
  Style style;
};

enum class Takes : std::uint8_t { Nothing, OneArgument, Paths, PathsAndWordsForLit };

struct PlainCommand {
  std::string_view arguments;  ///< As the usage line shows them.
  std::string_view summary;
  std::vector<Flag> flags;
  std::function<int(const PlainRequest&)> run;
  Takes takes = Takes::OneArgument;
  std::vector<Format> formats{Format::Text, Format::Json};
};

int run_plain(const Invocation& invocation, PlainCommand command);

}  // namespace cli
