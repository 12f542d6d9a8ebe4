// Runs tests for their output, and works out their new text. It changes none of them.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/generate/verify.hpp"
#include "checks/user_error.hpp"
#include "suite/run.hpp"

namespace suite {

struct Update {
  enum class Result : std::uint8_t {
    Fresh,
    Stale,
    Skipped,  ///< lit does not run it here.
    Refused,
  };

  std::filesystem::path file;
  Result result = Result::Refused;
  std::string old_text;
  std::string new_text;
  std::size_t functions = 0;
  std::optional<checks::generate::Rewritten> first;    ///< The rewrite of `old_text` itself.
  std::optional<checks::generate::Verified> verified;  ///< Of `new_text`.
  std::optional<checks::UserError> refusal;
  std::optional<Failure> failure;  ///< Of a RUN line.
};

/// Of the tests in a folder, only those with our note are taken.
///
/// New checks move the lines of a test, and so can change its output. With `tries_new_text`, each new text is therefore
/// run as a copy beside its test, and made again until it stays the same. Throws UserError or lit::Interrupted.
[[nodiscard]] std::vector<Update> plan_updates(const lit::Selection& selection, const lit::Settings& settings,
                                               const checks::generate::Request& request, bool tries_new_text);

}  // namespace suite
