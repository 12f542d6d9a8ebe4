#include "cli/drop_in/sibling.hpp"

#include <system_error>

#include "cli/io.hpp"
#include "os/process.hpp"
#include "os/programs.hpp"

namespace cli {

void explain_with_sibling(const Invocation& invocation, std::string_view checks, std::string_view input) {
  const std::string program = os::beside_program(invocation.executable, "whycheck");
  std::vector<std::string> words{program, "explain", "--piped-checks=" + std::to_string(checks.size())};
  words.insert(words.end(), invocation.arguments.begin(), invocation.arguments.end());
  print(Stream::Error, "\n");
  try {
    static_cast<void>(os::run(
        {.words = std::move(words), .input = std::string{checks}.append(input), .listen = os::Listen::ToNothing}));
  } catch (const std::system_error& error) {
    print(Stream::Error, "note: --explain could not run '" + program + "': " + error.code().message() + "\n");
  }
}

}  // namespace cli
