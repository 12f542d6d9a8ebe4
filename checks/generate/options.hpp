// What `whycheck update` is asked for, and the note in which a test remembers that.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace checks::generate {

struct Options {
  std::string format;                  ///< Empty to tell it from the output.
  std::vector<std::string> functions;  ///< None means all.
  std::vector<std::string> prefixes;   ///< None means all.

  [[nodiscard]] bool covers(std::string_view function) const;
};

/// Without its comment marks.
[[nodiscard]] std::string note_for(const Options& options);

struct Note {
  std::string_view line;
  Options options;
};

[[nodiscard]] bool has_note(std::string_view test);

/// Throws UserError if its options are not known.
[[nodiscard]] std::optional<Note> find_note(std::string_view test);

/// `area` for `_ZNK6Circle4areaEv`. Any other name stays as it is.
[[nodiscard]] std::string plain_name(std::string_view symbol);

/// Whether `name` is the symbol, or its plain name with any of its scopes, as in `Circle::area`.
[[nodiscard]] bool is_named(std::string_view symbol, const std::string& name);

}  // namespace checks::generate
