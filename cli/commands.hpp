// One function for each command. Each returns its exit status.
#pragma once

#include <string>
#include <vector>

#include "cli/flags.hpp"

namespace cli {

namespace status {
constexpr int success = 0;
constexpr int failure = 1;
constexpr int usage = 2;
constexpr int internal = 3;
}  // namespace status

struct Invocation {
  std::string executable;  ///< As it was started.
  ProgramName name;
  std::vector<std::string> arguments;
};

int check(const Invocation& invocation);
int explain(const Invocation& invocation);
int solve(const Invocation& invocation);
int cases(const Invocation& invocation);

}  // namespace cli
