// Runs tests for their output, and works out their new text. It changes none of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <set>
#include "suite/refusal.hpp"
#include "suite/run.hpp"
#include "suite/update/rewrite.hpp"

namespace suite::update {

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
  std::vector<semantics::Line> kept;    ///< Old checks of output outside the functions.
  std::set<std::string> still_failing;  ///< Functions that --function left out.
  std::optional<Refusal> refusal;
  std::optional<Failure> failure;  ///< Of a RUN line.
};

/// Of the tests in a folder, only those with our note are taken.
///
/// New checks move the lines of a test, and so can change its output. With `tries_new_text`, each new text is therefore
/// run as a copy beside its test, and made again until it stays the same. Throws Refusal or lit::Interrupted.
[[nodiscard]] std::vector<Update> plan_updates(const lit::Selection& selection, const lit::Settings& settings,
                                               const Wishes& wishes, bool tries_new_text);

}  // namespace suite::update
