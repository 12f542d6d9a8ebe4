// How one of the two programs was started, and how it ends.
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
  std::string shown;    ///< The name at the start of each error message.
  std::string invoked;  ///< What the user can type to get help.
};

struct Invocation {
  std::string executable;  ///< argv[0].
  ProgramName name;
  std::vector<std::string> arguments;
};

}  // namespace cli
