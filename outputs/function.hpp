// Splits a tool's output into functions and definitions, and finds the names that may change from run to run, such as
// `%3`. Generated checks (Algorithm 12.4.8) capture those names in variables.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/text.hpp"

namespace outputs {

/// The regexes that generated checks use to capture names. Finding one of these in a check also shows that the check
/// was generated and not written by hand.
namespace names {
constexpr std::string_view plain = "[^ ,)]+";
constexpr std::string_view maybe_quoted = R"("[^"]*"|[^ ,)]+)";
constexpr std::string_view value = "%[^ ,)]+";
constexpr std::string_view argument = "%[^,)]+";
constexpr std::string_view any_value = "%.*";
constexpr std::string_view anything = ".*";
constexpr std::string_view metadata = "![0-9]+";
constexpr std::string_view numbered_register = "%[0-9]+";
constexpr std::string_view in_mlir = "[^ ,:]+";
constexpr std::string_view alias = "[a-zA-Z_0-9]+";
constexpr std::string_view word = "[^ ]+";
constexpr std::string_view number = "[0-9]+";
constexpr std::string_view numbers = "[0-9_]+";
constexpr std::string_view maybe_number = "[0-9]*";
constexpr std::string_view suffix = "[.0-9]*";
constexpr std::string_view hex = "[0-9a-f_]+";
inline constexpr std::array all{plain,    maybe_quoted,      value,   argument, any_value, anything,
                                metadata, numbered_register, in_mlir, alias,    word,      number,
                                numbers,  maybe_number,      suffix,  hex};
}  // namespace names

/// Anything whose name may change: a value, a block, a piece of metadata.
struct Value {
  /// The suggested name for its FileCheck variable. If it is empty, the text is noise, and is matched but not captured.
  std::string hint;
  std::string_view regex;    ///< Matches every name that it could have.
  bool is_numbered = false;  ///< The hint comes from a counter, as for `%3`, and so does not identify the value.
  /// A simpler regex, such as `%.*`. It could take in more than a name, so it will do only if a line that starts with
  /// the name is checked too.
  std::string_view loose_regex;
  std::string key;         ///< If it means the same in other parts of the output, what identifies it there.
  bool is_global = false;  ///< The generator has made `hint` the name of its variable in all parts.
  bool is_bound = false;   ///< The checks of an earlier part define that variable.
  bool is_block = false;
};

/// Where a line names a value. `value` indexes Part::values.
struct Mention {
  std::size_t begin;
  std::size_t end;
  std::size_t value;
  bool is_subject = false;  ///< The line starts by defining the value, as in `%x = add` or `loop:`.
};

struct OutputLine {
  std::string_view text;
  std::vector<Mention> mentions;  ///< In order.
  semantics::Line number;         ///< Set only by `read_listing`.
  bool is_detached = false;       ///< It need not come right after the line before it in its part.
};

/// A function, or something outside the functions. The text of its lines points into the output, which must outlive it.
struct Part {
  enum class Kind : std::uint8_t {
    Function,
    Definition,  ///< A global, a type, an attribute group, metadata, data in assembly, and so on.
    Text,        ///< Lines between functions that the format does not know.
    Whole,       ///< All of an output that has no functions.
  };

  std::string name;  ///< Of a function.
  std::vector<OutputLine> lines;
  std::size_t label_size = 0;  ///< How many bytes of a function's first line go in the CHECK-LABEL.
  std::vector<Value> values;
  Kind kind = Kind::Function;
  /// In assembly, a function also has directives and data around its code. These count the lines before its symbol, and
  /// after its end marker.
  std::size_t lines_before = 0;
  std::size_t lines_after = 0;
  std::vector<std::string> symbols;  ///< What a definition defines and other parts spell out, such as `@g`.
  bool is_unordered = false;         ///< A definition whose place among its like depends only on its number.
  bool inherits_section = false;     ///< Data in assembly that is in the section of the part before it.
  bool is_open_ended = false;        ///< A function that has no closing line.

  /// Whether it is a definition or other text outside the functions, and not all of an output.
  [[nodiscard]] bool is_between_functions() const { return name.empty() && kind != Kind::Whole; }
  /// A normal form of the text. Two parts have the same shape exactly if they differ only in the names of local values
  /// and in the width of blanks.
  [[nodiscard]] std::string shape() const;
  /// Adds a mention to the last line. `known` holds the indices of the values so far, and `value` is added if `id` is
  /// new.
  void mention(semantics::Span span, std::map<std::string, std::size_t, std::less<>>& known, std::string_view id,
               const Value& value, bool is_subject = false);
};

using Lines = std::vector<std::string_view>;
/// Consecutive lines that are neither in a function nor noise.
using Chunk = std::span<const std::string_view>;

/// The start of a function, as a pattern has it.
struct Heading {
  /// From the surest to the least sure.
  enum class Form : std::uint8_t {
    Keyword,  ///< `define void @f(`, `func.func @f` or `name: f`.
    Label,    ///< `f:`, which in IR would be a block.
    Symbol,   ///< `@f(`, which could be part of a call.
    Word,     ///< `f`.
  };

  Form form;
  std::string name;  ///< Empty if a hole hides it.
};

/// How to read one format. Every line of an output is in a function, or is noise, or is in a chunk.
struct Format {
  std::string_view name;
  /// None if the output is in another format.
  std::vector<Part> (*read_functions)(const Lines& lines);
  /// For each line, whether it needs no check unless it is in a function. docs/update.md lists the kinds.
  std::vector<bool> (*find_noise)(const Lines& lines);
  /// Parts that together hold every line of the chunks.
  std::vector<Part> (*read_definitions)(const Lines& lines, const std::vector<Chunk>& chunks);
  /// Whether an output without functions is still in this format.
  bool (*is_empty_module)(const Lines& lines) = nullptr;
  /// Both of these take a line `with_holes`.
  std::optional<Heading> (*heading_in)(std::string_view line) = nullptr;
  bool (*is_last_line)(std::string_view line) = nullptr;
  bool lists_values = false;  ///< Its functions have a mention for each `%name` that is a value or a block.
};

[[nodiscard]] Format llvm_ir_format();
[[nodiscard]] Format machine_ir_format();
[[nodiscard]] Format mlir_format();
[[nodiscard]] Format ptx_format();
[[nodiscard]] Format assembly_format();
[[nodiscard]] Format analysis_format();
[[nodiscard]] Format text_format();

/// In the order in which they are tried.
[[nodiscard]] std::vector<Format> formats();

/// The surest heading that any format sees in the text of a pattern.
[[nodiscard]] std::optional<Heading> heading_in(std::string_view pattern);
/// Whether some format takes the text of a pattern for the last line of a function.
[[nodiscard]] bool closes_function(std::string_view pattern);
/// For the formats: a heading that names an `@symbol`, and one that is a label or a word.
[[nodiscard]] std::optional<Heading> symbol_heading(std::string_view line, bool has_keyword);
[[nodiscard]] std::optional<Heading> label_heading(std::string_view line);

struct Functions {
  Format format;
  std::vector<Part> parts;
};

/// The functions in the named format. If `format` is empty, it uses the first of `formats` that finds any.
[[nodiscard]] Functions read_functions(std::string_view output, std::string_view format);

struct Listing {
  std::vector<Part> parts;                      ///< In the order of the output. None if it is not in the format.
  std::vector<semantics::Line> lines_to_check;  ///< All but the noise.
};

/// Like `read_functions`, with the rest of the output too.
[[nodiscard]] Listing read_listing(std::string_view output, std::string_view format);

/// A part that has these lines, and no values.
[[nodiscard]] Part literal_part(Chunk lines, Part::Kind kind);
/// The lines from the first to the last that has text.
[[nodiscard]] Chunk without_empty_ends(const Lines& lines);

/// The end of the name that starts at `at`: a string in quotes, or letters, digits and `-$._`.
[[nodiscard]] std::size_t end_of_name(std::string_view line, std::size_t at);
[[nodiscard]] std::string_view unquoted(std::string_view name);

}  // namespace outputs
