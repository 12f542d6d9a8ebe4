// Splits a tool's output into functions, and finds the names in them that may change from run to run, such as `%3`.
// Generated checks (Algorithm 12.4.8) capture those names in variables.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outputs {

/// The regexes that generated checks use to capture names. Finding one of these in a check also shows that the check
/// was generated and not written by hand.
namespace names {
constexpr std::string_view plain = "[^ ,)]+";
constexpr std::string_view maybe_quoted = R"("[^"]*"|[^ ,)]+)";
constexpr std::string_view in_mlir = "[^ ,:]+";
constexpr std::string_view word = "[^ ]+";
constexpr std::string_view number = "[0-9]+";
constexpr std::string_view numbers = "[0-9_]+";
constexpr std::string_view maybe_number = "[0-9]*";
inline constexpr std::array all{plain, maybe_quoted, in_mlir, word, number, numbers, maybe_number};
}  // namespace names

/// Anything whose name may change: a value, a block, a piece of metadata.
struct Value {
  std::string hint;          ///< The suggested name for its FileCheck variable.
  std::string_view regex;    ///< Matches every name that it could have.
  bool is_numbered = false;  ///< The hint comes from a counter, as for `%3`, and so does not identify the value.
};

/// Where a line names a value, without the sigil. `value` indexes Function::values.
struct Mention {
  std::size_t begin;
  std::size_t end;
  std::size_t value;
};

struct OutputLine {
  std::string_view text;
  std::vector<Mention> mentions;  ///< In order.
};

/// One function. The text of its lines points into the output, which must outlive it.
struct Function {
  std::string name;               ///< Empty if this stands for the whole output, which gets no CHECK-LABEL.
  std::vector<OutputLine> lines;  ///< From its signature to the line that closes it.
  std::size_t label_size = 0;     ///< How many bytes of the first line go in the CHECK-LABEL.
  std::vector<Value> values;

  /// A normal form of the text. Two functions have the same shape exactly if they differ only in the names of values
  /// and in the width of blanks.
  [[nodiscard]] std::string shape() const;
};

using Lines = std::vector<std::string_view>;

// One reader for each format. A reader returns no functions for output in another format, except `read_text`, which
// takes any output as one function without a name.
[[nodiscard]] std::vector<Function> read_llvm_ir(const Lines& lines);
[[nodiscard]] std::vector<Function> read_mlir(const Lines& lines);
[[nodiscard]] std::vector<Function> read_assembly(const Lines& lines);
[[nodiscard]] std::vector<Function> read_text(const Lines& lines);

struct Format {
  std::string_view name;
  std::vector<Function> (*read)(const Lines&);
};

inline constexpr std::array formats{Format{"ir", read_llvm_ir}, Format{"mlir", read_mlir}, Format{"asm", read_assembly},
                                    Format{"text", read_text}};

/// Reads `output` in the named format. If `format` is empty, it uses the first of `formats` that finds a function.
[[nodiscard]] std::vector<Function> read_functions(std::string_view output, std::string_view format);

/// The end of the name that starts at `at`: a string in quotes, or letters, digits and `-$._`.
[[nodiscard]] std::size_t end_of_name(std::string_view line, std::size_t at);
[[nodiscard]] std::string_view unquoted(std::string_view name);

}  // namespace outputs
