// Every weight of the diff. The diff is the alignment of rows with lines whose costs have the least sum. All are
// integers, so that each machine gives the same result.
#pragma once

#include <cstdint>

namespace oracle {

using Cost = std::uint32_t;
using Weight = std::uint32_t;
using Permille = std::uint32_t;

[[nodiscard]] constexpr std::uint32_t share_of(std::uint32_t whole, Permille share) {
  return static_cast<std::uint32_t>(std::uint64_t{whole} * share / 1000);
}

/// `whole` must not be 0.
[[nodiscard]] constexpr Permille ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<Permille>(part * 1000 / whole);
}

/// What each word counts for when a pattern is compared with a line.
namespace weight {

constexpr Weight word = 1000;
/// An opcode, a label, a symbol, or a hole with four fixed letters around it.
constexpr Weight key_word = 3000;
/// The line number of a diagnostic says which one it is, however it is worded.
constexpr Weight line_number = 5000;
/// A word that the row has had twice before, as in a vector of equal numbers.
constexpr Weight repeated_word = 100;
constexpr Weight hole = 600;
/// `[[SUM:%.*]]`, if the output has a `%sum`.
constexpr Weight named_definition = 2500;
/// A row's words beyond this weight do not make it costlier to miss.
constexpr Weight most_missed = 14'000;
/// `@g = ...` is about one thing, so its subject weighs this much of the whole.
constexpr Permille subject_share = 800;
/// A word earns this much against another of its sort, and up to the second figure against a nearly equal one.
constexpr Permille akin_share = 400;
constexpr Permille most_akin_share = 650;
/// A check may cover only part of its line, so the line's other words count for this much, up to the second figure of
/// the pattern's weight.
constexpr Permille surplus_share = 300;
constexpr Permille most_surplus_share = 400;
/// When a line of an old output is compared with a new one, their opcodes count for this much.
constexpr Permille opcode_share = 350;

}  // namespace weight

/// Thresholds on how much a line resembles a row, or a word a word.
namespace likeness {

constexpr Permille full = 1000;
/// Below this, a line that could be anywhere is not taken for a changed form of the row.
constexpr Permille recognisable = 450;
/// The same where a NEXT says which line it is. It is lower, since the line's position is evidence too.
constexpr Permille faintly_recognisable = 250;
/// The same for a line that is out of order.
constexpr Permille out_of_order = 820;
/// The same for the one line between two that match.
constexpr Permille word_in_common = 150;
/// A row that resembles its changed line this much does not lightly leave it for a match elsewhere.
constexpr Permille plainly_changed = 700;
/// By this much, one line or row is the better of two.
constexpr Permille clearly_more = 90;
/// Two words with this much in common at their ends are of one sort.
constexpr Permille akin_words = 400;

}  // namespace likeness

/// How unlikely each difference within one line is.
namespace word_cost {

/// Each separate difference costs this on top of its words, so that one run of new words beats several.
constexpr Cost opening = 4;
constexpr Cost new_word = 6;
constexpr Cost new_punctuation = 3;
/// A lost word costs this, and half as much as it has letters, up to 6 more.
constexpr Cost lost_word = 9;
constexpr Cost lost_punctuation = 4;
constexpr Cost lost_wildcard = 6;
constexpr Cost lost_anchor = 1000;
constexpr Cost blank = 1;
/// Replacing a word by one of its sort is this much cheaper than losing it.
constexpr Cost akin_rebate = 6;
constexpr Cost split_word = 2;
constexpr Cost known_value_captured = 16;
/// A variable nearly always stands for one operand, so it pays for each `,` and `=` that it takes in, and less for each
/// blank and parenthesis.
constexpr Cost separator_in_variable = 10;
constexpr Cost blank_in_variable = 3;
/// Both count this many times if values are known to be single.
constexpr Cost single_value_factor = 4;

}  // namespace word_cost

/// How unlikely each part of an alignment of rows with lines is.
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
/// With no resemblance at all, that is this much of what it costs to miss the row.
constexpr Permille unlike_share = 900;
/// A plain CHECK could be paired with any later line, so resemblance is weaker evidence than it is for a NEXT.
constexpr Cost changed_anywhere = 10;
/// The line has no word like the opcode of its row, so it is more likely a new instruction with the same operands.
constexpr Cost other_opcode = 12;
/// A plain CHECK passes over some lines.
constexpr Cost skip = 3;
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
/// The alignment goes on in a function other than the one that the label names, without a check for its first line.
/// That takes several good matches there.
constexpr Cost straying = 250;
/// The same, after the checks have reached the end of their function. Tests often go on to the next without a label.
constexpr Cost next_function = 30;
/// An old output shows which line is the row's own, and the row is not paired with any.
constexpr Cost leaves_own_line = 60;
/// The row is paired with another line than its own, which it matches. The line diff cannot tell two lines of one
/// form apart, so that costs little if the line has the old one's form. It costs most if the line was there all along.
constexpr Cost twin_of_own_line = 6;
constexpr Cost other_new_line = 30;
constexpr Cost other_old_line = 70;

}  // namespace cost
}  // namespace oracle
