// A tool's output as Algorithm 12.4.8 sees it: functions, whose lines mention values.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outputs {

/// The regexes that values can have. They are also how generated checks are told from those written by hand.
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
  std::string hint;          ///< What to call its variable.
  std::string_view regex;    ///< Of every name that it could have.
  bool is_numbered = false;  ///< The hint says nothing about which value it is.
};

/// Bytes of a line that name a value, without its sigil.
struct Mention {
  std::size_t begin;
  std::size_t end;
  std::size_t value;
};

struct OutputLine {
  std::string_view text;
  std::vector<Mention> mentions;  ///< In order.
};

/// It views the output.
struct Function {
  std::string name;               ///< Empty if it is the whole output, which gets no label.
  std::vector<OutputLine> lines;  ///< From its signature to the line that closes it.
  std::size_t label_size = 0;     ///< How much of the first line makes its label.
  std::vector<Value> values;

  /// Equal for two functions just if they differ in nothing but names and the width of blanks.
  [[nodiscard]] std::string shape() const;
};

using Lines = std::vector<std::string_view>;

// Where each format's functions start and end, and what a value looks like. Each gives nothing for another format.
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

/// In the named format, or if that is empty, in the first that finds any.
[[nodiscard]] std::vector<Function> read_functions(std::string_view output, std::string_view format);

/// The end of the name that starts at `at`: a string in quotes, or letters, digits and `-$._`.
[[nodiscard]] std::size_t end_of_name(std::string_view line, std::size_t at);
[[nodiscard]] std::string_view unquoted(std::string_view name);

}  // namespace outputs
