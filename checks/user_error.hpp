// Bad usage, bad input, or a limit that was reached. The command ends with exit status 2.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>

#include "semantics/source.hpp"

namespace checks {

/// A place in a user's file.
struct Location {
  std::string file;
  semantics::Place place;

  /// `file:line:column`, safe to print.
  [[nodiscard]] std::string text() const;
};

struct UserError : std::runtime_error {
  explicit UserError(const std::string& message, std::string stable_code = "usage", std::string advice = {},
                     std::string quoted_output = {})
      : std::runtime_error(message),
        code(std::move(stable_code)),
        hint(std::move(advice)),
        output(std::move(quoted_output)) {}

  std::string code;
  std::optional<Location> location;
  std::string line;  ///< The saved line at `location`.
  std::string hint;
  std::string output;  ///< The output of another program, such as lit, to quote in the message.
};

[[nodiscard]] UserError timeout_error();
[[nodiscard]] std::string code_for(std::error_code error);

/// Converts the exception that is being handled into a UserError. One that means a bug in whycheck is rethrown.
[[nodiscard]] UserError current_error();

}  // namespace checks
