// How unlikely each part of a story is. The diff is the story whose costs have the least sum.
#pragma once

#include <cstdint>

namespace oracle::diff {

using Cost = std::uint32_t;

namespace cost {

constexpr Cost impossible = 1U << 28U;
/// Paid once for each run of missing rows and extra lines. A compiler changes output in a few places, many lines at
/// once.
constexpr Cost hunk = 20;
constexpr Cost extra_line = 2;
/// A missing row costs the base, and more for each distinctive word that it has.
constexpr Cost missing_base = 24;
constexpr Cost missing_word = 4;
/// A changed line costs the base, and more the less it resembles its row.
constexpr Cost changed_base = 14;
/// A plain CHECK could be paired with any later line, so resemblance is weaker evidence than it is for a NEXT.
constexpr Cost changed_anywhere = 10;
/// The line has no word like the opcode of its row, so it is more likely a new instruction with the same operands.
constexpr Cost other_opcode = 12;
/// A plain CHECK passes over some lines, or shares a line with the check above it.
constexpr Cost skip = 3;
constexpr Cost shared_line = 8;
/// A match ends inside a word, as `v0, 0` does in `v0, 0x40`.
constexpr Cost split_word = 12;
/// `[[SUM:%.*]]` captures another name, although the output has a `%sum`.
constexpr Cost other_name = 10;
/// `[[LOOP:.*]]` captures `exit`, although the checks have a variable EXIT.
constexpr Cost taken_name = 28;
/// A use matches only because its definition is missing, so that it can have any value. It costs twice that on a
/// changed line.
constexpr Cost inferred_value = 5;
/// A row is paired with a line that it does not match, although one of the two has a match elsewhere. It costs more if
/// that match is the only one of both its row and its line.
constexpr Cost matched_elsewhere = 3;
constexpr Cost anchored_elsewhere = 12;
/// A changed row defines a variable, and no line that uses the variable has the value that the changed line gives it.
constexpr Cost contradicted = 45;
/// A row for the label of a block, such as `for.body:`, is not paired with that label although it is there.
/// Instructions move between blocks far more often than blocks move.
constexpr Cost leaves_block_label = 100;
/// The story goes on in a function other than the one that the label names, without a check for its first line. That
/// takes several good matches there.
constexpr Cost straying = 250;
/// The same, after the checks have reached the end of their function. Tests often go on to the next without a label.
constexpr Cost next_function = 30;

}  // namespace cost
}  // namespace oracle::diff
