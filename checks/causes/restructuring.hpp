// The template of a few lines that go, come or become others. Names and types are its holes, and all else is literal.
// So two such changes are instances of one template exactly if their gists are equal.
#pragma once

#include <set>

#include "checks/causes/change.hpp"

namespace checks::causes {

struct Restructuring {
  std::vector<std::string> old_lines;
  std::vector<std::string> new_lines;
  std::set<std::pair<std::string, std::string>> rewired;  ///< The uses of the first name take the second.
  Gist::Remark remark = Gist::Remark::None;               ///< If it is one that says all.
};

/// The names of values, blocks and metadata on a line.
[[nodiscard]] std::vector<outputs::Token> names_in(std::string_view line);
/// A label has no `%` where it is defined.
[[nodiscard]] std::string bare(std::string_view name);

[[nodiscard]] Change change_of(const Restructuring& lines);
[[nodiscard]] Change change_of_move(const std::string& line);

}  // namespace checks::causes
