#include "checks/user_error.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "semantics/limits.hpp"
#include "semantics/printable.hpp"

namespace checks {

std::string Location::text() const {
  return fmt::format("{}:{}:{}", semantics::printable(file), place.line.value(), place.column);
}

UserError timeout_error() {
  UserError error{"the time-out was reached before there was anything to report", "timeout"};
  error.hint =
      "A larger --timeout may help. The usual causes are very long lines, large counts, and captures that are used "
      "again on their own line.";
  return error;
}

std::string code_for(std::error_code error) {
  if (error == std::errc::file_too_large) return "limit";
  return error == std::errc::no_such_file_or_directory ? "no-such-path" : "io";
}

UserError current_error() {
  try {
    throw;
  } catch (const UserError& error) {
    return error;
  } catch (const semantics::LimitReached& limit) {
    return limit.what() == semantics::out_of_time ? timeout_error() : UserError{limit.what(), "limit"};
  } catch (const std::bad_alloc&) {
    return UserError{"the memory ran out", "limit"};
  } catch (const std::filesystem::filesystem_error& error) {
    return UserError{fmt::format("cannot use '{}': {}", error.path1().native(), error.code().message()), "io"};
  } catch (const std::system_error& error) {
    return UserError{"cannot read or write a file: " + error.code().message(), "io"};
  }
}

}  // namespace checks
