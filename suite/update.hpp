// Plans `whycheck update`: runs tests through lit to get their output, and computes their new text. The caller writes
// it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/generate/verify.hpp"
#include "checks/user_error.hpp"
#include "suite/failure_list.hpp"
#include "suite/run.hpp"

namespace suite {

struct Update {
  enum class Result : std::uint8_t {
    Fresh,
    Stale,
    Skipped,  ///< lit reports the test as UNSUPPORTED.
    Refused,
  };

  std::filesystem::path file;
  Result result = Result::Refused;
  std::string old_text;
  std::string new_text;
  std::size_t functions = 0;
  std::vector<checks::Reader> elsewhere;               ///< The RUN lines of other tests that name it.
  std::optional<checks::generate::Rewritten> first;    ///< The rewrite of `old_text` itself.
  std::optional<checks::generate::Verified> verified;  ///< The result of verifying `new_text`.
  std::optional<checks::UserError> refusal;
  std::optional<Failure> failure;  ///< Set if a RUN line failed.
};

/// A test that is named directly is always updated. A test that is found in a folder is updated only if it has the
/// first-line note of an earlier update. So is each test in `only`, to which the update is limited if there are any.
///
/// New checks move the lines of a test, and so can change its output. With `tries_new_text`, each new text is therefore
/// run as a copy beside its test, and regenerated until it stays the same. Throws UserError or lit::Interrupted.
[[nodiscard]] std::vector<Update> plan_updates(const lit::Selection& selection, const lit::Settings& settings,
                                               const checks::generate::Request& request, bool tries_new_text,
                                               const std::vector<ListedTest>& only = {});

}  // namespace suite
