// One function for each command. Each returns its exit status.
#pragma once

#include <string>
#include <vector>

namespace cli {

namespace status {
constexpr int success = 0;
constexpr int failure = 1;
constexpr int usage = 2;
constexpr int internal = 3;
}  // namespace status

struct ProgramName {
  std::string shown;    ///< Starts each error.
  std::string invoked;  ///< What the user can type to get help.
};

struct Invocation {
  std::string executable;  ///< As it was started.
  ProgramName name;
  std::vector<std::string> arguments;
};

int check(const Invocation& invocation);
int explain(const Invocation& invocation);
int fix(const Invocation& invocation);
int solve(const Invocation& invocation);
int hunt(const Invocation& invocation);
int lint(const Invocation& invocation);
int audit(const Invocation& invocation);
int update(const Invocation& invocation);
int run(const Invocation& invocation);
int serve_mcp(const Invocation& invocation);
int trace(const Invocation& invocation);
int theorems(const Invocation& invocation);
int drill(const Invocation& invocation);
int list_cases(const Invocation& invocation);
int show_drop_in(const Invocation& invocation);

}  // namespace cli
