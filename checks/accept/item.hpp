// The new check file while it is being worked out: a list of items, one for each directive that it will have or lose.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/accept/concession.hpp"
#include "checks/pair.hpp"
#include "checks/script_note.hpp"
#include "oracle/diff/alignment.hpp"

namespace checks::accept {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Offset;
using semantics::Span;

/// A pair, and the diff's alignment of it.
struct Evidence {
  const Pair& pair;
  oracle::diff::Pairer& pairer;
  const oracle::diff::Alignment& alignment;
  std::optional<ScriptNote> script;
  std::vector<bool> is_generated;  ///< For each section, whether one of LLVM's update scripts wrote its checks.
  bool counts_lines = false;       ///< The file refers to lines by their distance, as `@LINE+1` does.

  [[nodiscard]] const semantics::Source& input() const { return pair.input(); }
  [[nodiscard]] const outputs::Reading& reading() const { return pairer.reading; }
  [[nodiscard]] Span text_of_section(std::size_t index) const {
    return alignment.outline.sections[index].lines.front().hull(alignment.outline.sections[index].lines.back());
  }
};

/// A variable as one definition of the old file has it.
struct Variable {
  std::string_view name;
  std::optional<std::string> value;  ///< Nothing if the definition is gone, and no use tells what replaced it.
  const semantics::Piece* piece = nullptr;
  DirectiveId directive;
  /// The word of the output that holds the value, and what comes before the value in it: `%c17` and `%` for the `c17`
  /// that `%[[C17:.*]]` captures. Empty if the value is not the end of one word.
  std::string word;
  std::string before;
  Span captured;  ///< Empty if the value is not in the output.
};

/// A part of a pattern.
struct Segment {
  enum class Kind : std::uint8_t {
    Literal,     ///< One token of the old pattern.
    Regex,       ///< `{{regex}}`: an old one, or else a new one whose regex is `text`.
    Use,         ///< An old use, which must still come to `text`.
    Definition,  ///< An old definition.
    Output,      ///< New text from the output. Its words are still to be turned into variables.
  };
  /// What an Output takes the place of.
  enum class Replaces : std::uint8_t { Nothing, Text, Wildcard, Name, Use };

  Kind kind = Kind::Literal;
  std::string_view written;  ///< A view into the canonical check file.
  std::string text;          ///< What it matches.
  bool starts_word = true;
  const semantics::Piece* piece = nullptr;
  std::vector<Variable> variables;  ///< Those that a Use reads, or the one that a Definition sets.
  Offset at;                        ///< Where an Output is in the input, or an old Regex on a changed line.
  std::size_t size = 0;             ///< How much such a Regex matches.
  Replaces replaces = Replaces::Nothing;
  std::string old_word;  ///< The one word that an Output takes the place of, if that is all that it does.

  [[nodiscard]] bool has_word() const {
    return kind == Kind::Use || kind == Kind::Definition ||
           (kind != Kind::Regex && std::ranges::any_of(text, outputs::is_word_byte));
  }
};

/// Tokens of an old pattern, and the text that has taken their place.
struct TextChange {
  std::vector<std::string> from;
  std::string to;
};

struct Item {
  std::optional<DirectiveId> source;  ///< The old directive that it is, or is a copy of.
  Kind kind = Kind::Plain;
  bool stays = false;       ///< It keeps the line of the check file that `source` has.
  bool is_deleted = false;  ///< It marks the place from which `source` goes.
  bool is_reworded = false;
  std::optional<Span> place;   ///< The output that it must match. A NOT has none.
  Span room;                   ///< How far `place` can grow: to the ends of its line, or to another check's match.
  bool has_new_start = false;  ///< The first words of the old pattern have changed.
  bool has_new_end = false;
  bool is_stale = false;  ///< It is deleted because the output has no line for it.
  std::size_t section = 0;
  std::vector<TextChange> changes;  ///< With the words around each.
  std::vector<Segment> segments;
  /// The words of the old pattern that have no place on the new line, and that have a regex or a variable.
  std::vector<std::vector<Segment>> dropped;
  std::set<Offset>
      needed_definitions;  ///< The names on its line that a later check reads, so that no wildcard will do.
  std::optional<Concession> concession;
  std::vector<std::string> instead;    ///< For a stale check, the first lines that the output has in its place.
  std::optional<DirectiveId> follows;  ///< Another directive whose edit is the reason for this one's.
  bool is_optional = false;  ///< It is a new check that the file can do without, if it does not match as meant.
  bool heads_next = false;   ///< It is a new check of what the next function needs, and goes right above that.
  bool needs_tight_captures = false;  ///< A `.*` in a definition takes more than its value.

  /// Whether the pattern is more than regexes and punctuation.
  [[nodiscard]] bool has_word() const { return std::ranges::any_of(segments, &Segment::has_word); }
  [[nodiscard]] bool matches_output() const { return place && !is_deleted; }
  [[nodiscard]] bool is_chained() const { return kind == Kind::Next || kind == Kind::Empty; }
  void drop(Concession why) {
    is_deleted = true;
    concession = why;
  }
};

using Items = std::vector<Item>;

}  // namespace checks::accept
