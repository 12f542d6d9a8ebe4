// The results of `whycheck hunt`, for people and for programs.
#pragma once

#include <string>
#include <vector>

#include "checks/pair.hpp"
#include "oracle/hunt/hunt.hpp"
#include "report/style.hpp"

namespace report {

/// One input that `hunt` found, with its explanation already rendered, so that its Pair need not be kept.
struct DescribedFind {
  std::string input;
  std::string file_name;  ///< The name to save it under, such as `line-7.input` if it misleads check line 7.
  oracle::Cause::Kind cause = oracle::Cause::Kind::Next;
  semantics::Line check_line;
  std::string message;
  std::string evidence;
  std::string doubt;  ///< Why the pitfall is doubtful; empty if it is not.
  std::size_t edits = 0;
  bool is_minimal = false;
};

struct HuntReport {
  bool is_real = false;  ///< The finds are edits of a real output.
  oracle::hunt::Result result;
  std::vector<DescribedFind> described;
};

/// `pair` must hold the input that was found, and `explanation` must explain that input.
[[nodiscard]] DescribedFind describe_find(const checks::Pair& pair, const oracle::Explanation& explanation,
                                          const oracle::hunt::Find& find, const Style& style);

[[nodiscard]] std::string render_text(const checks::Pair& pair, const HuntReport& report, const Style& style);

namespace json {
[[nodiscard]] std::string render(const HuntReport& report);
}  // namespace json

}  // namespace report
