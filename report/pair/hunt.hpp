// The results of `whycheck hunt`, for people and for programs.
#pragma once

#include <string>
#include <vector>

#include "checks/pair.hpp"
#include "oracle/hunt/hunt.hpp"
#include "report/style.hpp"

namespace report {

/// A find, put into words while its files were at hand.
struct DescribedFind {
  std::string input;
  std::string file_name;  ///< Says which directive it misleads.
  oracle::Cause::Kind cause = oracle::Cause::Kind::Next;
  semantics::Line check_line;
  std::string message;
  std::string evidence;
  std::string doubt;  ///< Empty if there is none.
  std::size_t edits = 0;
  bool is_minimal = false;
};

struct HuntReport {
  bool is_real = false;  ///< The finds are edits of a real output.
  oracle::hunt::Result result;
  std::vector<DescribedFind> described;
};

/// `pair` has the found input, and `explanation` is of it.
[[nodiscard]] DescribedFind describe_find(const checks::Pair& pair, const oracle::Explanation& explanation,
                                          const oracle::hunt::Find& find, const Style& style);

[[nodiscard]] std::string render_text(const checks::Pair& pair, const HuntReport& report, const Style& style);

namespace json {
[[nodiscard]] std::string render(const HuntReport& report);
}  // namespace json

}  // namespace report
