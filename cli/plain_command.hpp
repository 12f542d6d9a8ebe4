// What the commands that read no check file share: their flags, their help, and reporting bad input.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/pair_command.hpp"

namespace cli {

struct PlainRequest {
  std::optional<std::string> argument;
  Format format = Format::Text;
  Style style;
};

struct PlainCommand {
  std::string_view arguments;  ///< As the usage line shows them.
  std::string_view summary;
  std::vector<Flag> flags;
  std::function<int(const PlainRequest&)> run;
};

int run_plain(const Invocation& invocation, PlainCommand command);

}  // namespace cli
