// Mutation testing, for `audit --mutate`. Each mutant is the output with one small change. A mutant on which FileCheck
// still passes is a survivor, and shows a part of the output that the checks do not pin down.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "checks/rules/audit/passing_call.hpp"

namespace checks::rules {

enum class Mutation : std::uint8_t {
  Delete,
  Change,  ///< Changes the last character of one word.
  Swap,    ///< Swaps a line with the next one.
};

constexpr std::array<std::string_view, 3> mutation_names{"delete", "change", "swap"};

struct Survivor {
  Mutation mutation;
  semantics::Line line;
  std::string word;      ///< For Mutation::Change, the word that was changed.
  std::string original;  ///< The line, without its indentation.
  std::string mutated;   ///< What it became; for Mutation::Swap, the line that came above it.
};

/// The output from one label's line up to the next one's.
struct MutatedBlock {
  std::optional<semantics::Line> label;  ///< The label's line in the check file. Nothing before the first label.
  semantics::Line first;
  semantics::Line last;
  std::array<std::size_t, mutation_names.size()> tried{};
  std::vector<Survivor> survivors;
};

struct Mutants {
  std::vector<MutatedBlock> blocks;
  std::size_t stride = 1;   ///< In a large output, only one line in this many is mutated.
  bool is_complete = true;  ///< False if the time ran out.
};

/// Greedy must pass on the call.
[[nodiscard]] Mutants mutate(PassingCall& call,
                             const std::function<void(std::size_t done, std::size_t total)>& progress);

}  // namespace checks::rules
