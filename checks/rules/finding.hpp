// What `lint` and `audit` report.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/rules/rule.hpp"
#include "checks/user_error.hpp"
#include "semantics/options.hpp"
#include "semantics/quotation.hpp"
#include "semantics/splice.hpp"

namespace checks::rules {

using semantics::quotation;

/// A change that would make a dead check take effect, such as adding its missing colon. A check is dead if it never
/// runs or cannot fail. To "wake" it is to apply its mend in memory and run the test.
struct Mend {
  std::vector<semantics::Splice> splices;  ///< Edits of the saved file.
  bool is_sure = false;                    ///< The splices are surely what was meant, so `lint --fix` makes them.
  std::string prefix;                      ///< A check prefix to enable, or empty.
  std::string implicit_not;                ///< An --implicit-check-not pattern to add, or empty.
  /// If not empty, a small check file with the prefix CHECK, which is run in place of the mended test.
  std::string probe;
  /// The line may have been meant in another way, but not if the output meets the mended check. So `run --audit --fix`
  /// makes the splices. This is never set for a NOT, which almost any output meets.
  bool is_sure_if_met = false;
};

/// What the test does once a finding's mend is applied.
enum class Woken : std::uint8_t { Fails, Untried, Passes };

struct Finding {
  Rule rule;
  semantics::Line line;
  std::size_t column = 1;
  std::string message;
  /// A weak finding fits the rule, but lacks the signs that make a finding a real fault nine times in ten. It is shown
  /// only on request.
  bool is_weak = false;
  Mend mend;
  Woken woken = Woken::Untried;
  std::optional<Location> output;    ///< The line of the output that it is about.
  std::string reproducer;            ///< An input on which greedy has been seen to fail.
  semantics::Options options;        ///< The options of the call whose output gave the finding.
  bool is_real_if_it_fails = false;  ///< It is weak only until its mend is seen to fail the test.
  std::size_t length = 0;            ///< Of the text at `column` that it is about; 0 for the rest of the line.
  std::vector<semantics::Line> covered_lines;  ///< The other checks that it is about, such as all of an unused prefix.
};

}  // namespace checks::rules
